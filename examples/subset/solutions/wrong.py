# It takes the largest number that still fits.
n, k = map(int, input().split())
a = list(map(int, input().split()))
chosen = [0] * n
for index in sorted(range(n), key=lambda index: -a[index]):
    if a[index] <= k:
        chosen[index], k = 1, k - a[index]
print(*chosen)
