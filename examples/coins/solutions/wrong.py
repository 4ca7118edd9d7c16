# It keeps the coins of earlier tests, and never turns one back to 0.
coins = [[0] * 100 for _ in range(100)]
for _ in range(int(input())):
    n, m = map(int, input().split())
    for r in range(n):
        for c, coin in enumerate(input().split()):
            coins[r][c] |= int(coin)
    print("Alice" if coins[n - 1][m - 1] else "Bob")
