class Solution {
public:
    int shortestPathBinaryMatrix(vector<vector<int>>& grid) {
        int n = grid.size();
        if (grid[0][0]) return -1;
        vector<vector<int>> length(n, vector<int>(n));
        queue<pair<int, int>> q;
        q.push({0, 0});
        length[0][0] = 1;
        while (!q.empty()) {
            auto [r, c] = q.front();
            q.pop();
            for (int i = max(r - 1, 0); i <= min(r + 1, n - 1); i++)
                for (int j = max(c - 1, 0); j <= min(c + 1, n - 1); j++)
                    if (!grid[i][j] && !length[i][j]) {
                        length[i][j] = length[r][c] + 1;
                        q.push({i, j});
                    }
        }
        return length[n - 1][n - 1] ? length[n - 1][n - 1] : -1;
    }
};
