#include <bits/stdc++.h>
using namespace std;

vector<int> g[200005];
long long a[200005], dp[200005][2];
void dfs(int v, int p) {
    dp[v][0] = 0;
    dp[v][1] = a[v];
    for (int u : g[v]) if (u != p) {
        dfs(u, v);
        dp[v][0] += dp[u][1];
        dp[v][1] += dp[u][0];
    }
}
int main() {
    int t; scanf("%d", &t);
    while (t--) {
        int n; scanf("%d", &n);
        for (int i = 1; i <= n; i++) { scanf("%lld", a + i); g[i].clear(); }
        for (int i = 1; i < n; i++) {
            int u, v; scanf("%d %d", &u, &v);
            g[u].push_back(v); g[v].push_back(u);
        }
        dfs(1, 0);
        printf("%lld\n", max(dp[1][0], dp[1][1]));
    }
}
