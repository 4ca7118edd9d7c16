n, m, k = map(int, input().split())
g = [input().strip() for _ in range(n)]
cur = {(0, 0, k)}
for steps in range(n * m):
    if any((x, y) == (n - 1, m - 1) for x, y, _ in cur):
        print(steps)
        break
    cur = {
        (a, b, c - (g[a][b] == "#"))
        for x, y, c in cur
        for a, b in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1))
        if 0 <= a < n and 0 <= b < m and c >= (g[a][b] == "#")
    }
else:
    print(-1)
