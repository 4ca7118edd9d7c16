n, m = map(int, input().split())
g = [input().strip() for _ in range(n)]
water = {(i, j) for i in range(n) for j in range(m) if g[i][j] == "."}
lakes = set()
for c in water:
    s = {c}
    while True:
        t = s | {w for w in water if any(abs(w[0] - x) + abs(w[1] - y) == 1 for x, y in s)}
        if t == s:
            break
        s = t
    if all(0 < x < n - 1 and 0 < y < m - 1 for x, y in s):
        lakes.add(frozenset(s))
print(len(lakes))
