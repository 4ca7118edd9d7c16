from itertools import product

n, m = map(int, input().split())
e = [tuple(map(int, input().split())) for _ in range(m)]
for c in product((1, 2), repeat=n):
    if all(c[u - 1] != c[v - 1] for u, v in e):
        print(*c)
        break
else:
    print(-1)
