from itertools import combinations

n = int(input())
e = [tuple(map(int, input().split())) for _ in range(n - 1)]
best = next(c for k in range(1, n + 1) for c in combinations(range(1, n + 1), k) if all(u in c or v in c for u, v in e))
print(len(best))
print(*best)
