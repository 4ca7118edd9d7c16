n, m = map(int, input().split())
g = [list(input().strip()) for _ in range(n)]
res = 0
for i in range(n):
    for j in range(m):
        if g[i][j] != ".":
            continue
        g[i][j] = "#"
        st = [(i, j)]
        while st:
            x, y = st.pop()
            if x in (0, n - 1) or y in (0, m - 1):
                break
            for a, b in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if g[a][b] == ".":
                    g[a][b] = "#"
                    st.append((a, b))
        else:
            res += 1
print(res)
