from itertools import combinations

n = int(input())
a = [tuple(map(int, input().split())) for _ in range(n)]
best = ()
for k in range(1, n + 1):
    for c in combinations(range(n), k):
        if all(a[i][1] < a[j][0] or a[j][1] < a[i][0] for i, j in combinations(c, 2)):
            best = c
print(len(best))
print(*[i + 1 for i in best])
