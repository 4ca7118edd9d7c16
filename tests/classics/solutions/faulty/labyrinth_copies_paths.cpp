#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    vector<string> g(n);
    queue<tuple<int, int, string>> q;
    for (int r = 0; r < n; r++) {
        cin >> g[r];
        if (g[r].find('A') != string::npos) q.push({r, g[r].find('A'), ""});
    }
    int dr[] = {1, -1, 0, 0}, dc[] = {0, 0, 1, -1};
    while (!q.empty()) {
        auto [r, c, way] = q.front();
        q.pop();
        for (int k = 0; k < 4; k++) {
            int i = r + dr[k], j = c + dc[k];
            if (i < 0 || j < 0 || i >= n || j >= m) continue;
            if (g[i][j] == 'B') {
                cout << "YES\n" << way.size() + 1 << "\n" << way + "DURL"[k] << "\n";
                return 0;
            }
            if (g[i][j] == '.') g[i][j] = '#', q.push({i, j, way + "DURL"[k]});
        }
    }
    cout << "NO\n";
}
