#include <bits/stdc++.h>
using namespace std;

vector<int> g[100005];
int tin[100005], low[100005], timer_, res;
void dfs(int v, int p) {
    tin[v] = low[v] = ++timer_;
    for (int u : g[v]) {
        if (u == p) continue;
        if (tin[u]) low[v] = min(low[v], tin[u]);
        else {
            dfs(u, v);
            low[v] = min(low[v], low[u]);
            if (low[u] > tin[v]) res++;
        }
    }
}
int main() {
    int n, m; scanf("%d %d", &n, &m);
    while (m--) {
        int u, v; scanf("%d %d", &u, &v);
        g[u].push_back(v); g[v].push_back(u);
    }
    for (int v = 1; v <= n; v++) if (!tin[v]) dfs(v, 0);
    printf("%d\n", res);
}
