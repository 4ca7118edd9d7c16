n, k = map(int, input().split())
a = list(map(int, input().split()))
print(max(j - i for i in range(n) for j in range(i, n + 1) if sum(a[i:j]) % k == 0))
