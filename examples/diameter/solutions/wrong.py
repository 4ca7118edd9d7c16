# It assumes that a longest path goes through vertex 1.
n = int(input())
beside = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    beside[u].append(v)
    beside[v].append(u)


def depth(vertex, parent):
    return 1 + max((depth(child, vertex) for child in beside[vertex] if child != parent), default=0)


print(sum(sorted(depth(child, 1) for child in beside[1])[-2:]))
