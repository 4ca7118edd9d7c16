n, m, q = map(int, input().split())
e = [tuple(map(int, input().split())) for _ in range(m)]
INF = float("inf")


def go(x, b, seen):
    if x == b:
        return 0
    return min((w + go(v, b, seen | {v}) for u, v, w in e if u == x and v not in seen), default=INF)


for _ in range(q):
    a, b = map(int, input().split())
    r = go(a, b, {a})
    print(-1 if r == INF else r)
