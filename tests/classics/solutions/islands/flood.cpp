#include <bits/stdc++.h>
using namespace std;

int n, m;
vector<string> g;

void flood(int r, int c) {
    if (r < 0 || c < 0 || r >= n || c >= m || g[r][c] != '.') return;
    g[r][c] = '#';
    flood(r + 1, c);
    flood(r - 1, c);
    flood(r, c + 1);
    flood(r, c - 1);
}

int main() {
    cin >> n >> m;
    g.resize(n);
    for (auto &row : g) cin >> row;
    int rooms = 0;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++)
            if (g[r][c] == '.') rooms++, flood(r, c);
    cout << rooms << "\n";
}
