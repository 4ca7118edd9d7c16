for _ in range(int(input())):
    n, k = map(int, input().split())
    level = max(i for i in range(31) if k**i <= n)
    print(level, n - k**level)
