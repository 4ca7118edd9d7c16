n, m = map(int, input().split())
a = [list(map(int, input().split())) for _ in range(n)]


def paths(i, j):
    if i >= n or j >= m:
        return []
    if (i, j) == (n - 1, m - 1):
        return [{(i, j)}]
    return [p | {(i, j)} for p in paths(i + 1, j) + paths(i, j + 1)]


ps = paths(0, 0)
print(max(sum(a[i][j] for i, j in p | q) for p in ps for q in ps))
