n = int(input())
beside = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    beside[u].append(v)
    beside[v].append(u)


def furthest(start):
    distance, queue = {start: 0}, [start]
    for u in queue:
        for v in beside[u]:
            if v not in distance:
                distance[v] = distance[u] + 1
                queue.append(v)
    return queue[-1], distance[queue[-1]]


print(furthest(furthest(1)[0])[1])
