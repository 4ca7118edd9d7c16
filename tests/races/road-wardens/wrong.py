import heapq
import sys

input = sys.stdin.readline
n = int(input())
g = [set() for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    g[u].add(v)
    g[v].add(u)
h = [(-len(g[v]), -v) for v in range(1, n + 1)]
heapq.heapify(h)
res = []
while h:
    d, v = heapq.heappop(h)
    v = -v
    if d == 0 or -d != len(g[v]):
        continue
    res.append(v)
    for u in g[v]:
        g[u].remove(v)
        heapq.heappush(h, (-len(g[u]), -u))
    g[v].clear()
print(len(res))
print(*res)
