from collections import deque

n, m, k = map(int, input().split())
g = [input().strip() for _ in range(n)]
dist = [[-1] * m for _ in range(n)]
used = [[k + 1] * m for _ in range(n)]
dist[0][0] = used[0][0] = 0
q = deque([(0, 0)])
while q:
    x, y = q.popleft()
    for a, b in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)):
        if 0 <= a < n and 0 <= b < m:
            c = used[x][y] + (g[a][b] == "#")
            if c < used[a][b]:
                used[a][b] = c
                dist[a][b] = dist[x][y] + 1
                q.append((a, b))
print(dist[-1][-1])
