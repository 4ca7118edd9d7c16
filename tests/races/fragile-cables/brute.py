n, m = map(int, input().split())
e = [tuple(map(int, input().split())) for _ in range(m)]
res = 0
for i, (s, t) in enumerate(e):
    seen = {s}
    for _ in range(n):
        for u, v in e[:i] + e[i + 1 :]:
            if u in seen or v in seen:
                seen |= {u, v}
    res += t not in seen
print(res)
