#include <bits/stdc++.h>
using namespace std;

const int N = 1001;
char g[N][N], came[N][N];
int dr[] = {1, -1, 0, 0}, dc[] = {0, 0, 1, -1};
const string letters = "DURL";

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    deque<pair<int, int>> q;
    for (int r = 0; r < n; r++) {
        scanf("%s", g[r]);
        for (int c = 0; c < m; c++)
            if (g[r][c] == 'A') q.push_back({r, c});
    }
    while (!q.empty()) {
        auto [r, c] = q.front(); q.pop_front();
        if (g[r][c] == 'B') {
            string way;
            while (g[r][c] != 'A') {
                int k = letters.find(came[r][c]);
                way += letters[k];
                r -= dr[k], c -= dc[k];
            }
            reverse(way.begin(), way.end());
            printf("YES\n%zu\n%s\n", way.size(), way.c_str());
            return 0;
        }
        for (int k = 0; k < 4; k++) {
            int i = r + dr[k], j = c + dc[k];
            if (i < 0 || j < 0 || i >= n || j >= m || g[i][j] == '#' || g[i][j] == 'A' || came[i][j]) continue;
            came[i][j] = letters[k];
            q.push_back({i, j});
        }
    }
    puts("NO");
}
