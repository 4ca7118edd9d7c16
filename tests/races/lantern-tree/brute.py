for _ in range(int(input())):
    n = int(input())
    a = list(map(int, input().split()))
    e = [[int(x) - 1 for x in input().split()] for _ in range(n - 1)]
    print(
        max(
            sum(a[i] for i in range(n) if m >> i & 1)
            for m in range(1 << n)
            if not any(m >> u & 1 and m >> v & 1 for u, v in e)
        )
    )
