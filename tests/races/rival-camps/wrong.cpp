#include <bits/stdc++.h>
using namespace std;

int p[200005], d[200005], sz[200005];
int root(int v) {
    if (p[v] == v) return v;
    int r = root(p[v]);
    d[v] ^= d[p[v]];
    return p[v] = r;
}
int main() {
    int n, m; scanf("%d %d", &n, &m);
    for (int i = 1; i <= n; i++) p[i] = i, sz[i] = 1;
    while (m--) {
        int u, v; scanf("%d %d", &u, &v);
        int a = root(u), b = root(v);
        if (a == b) {
            if (d[u] == d[v]) { puts("-1"); return 0; }
            continue;
        }
        if (sz[a] < sz[b]) swap(a, b);
        d[b] = d[u] ^ d[v] ^ 1;
        p[b] = a;
        sz[a] += sz[b];
    }
    for (int i = 1; i <= n; i++) printf("%d ", d[i] + 1);
    puts("");
}
