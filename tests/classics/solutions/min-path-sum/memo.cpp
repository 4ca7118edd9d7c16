class Solution {
    vector<vector<int>> memo;

    int least(vector<vector<int>>& grid, int r, int c) {
        if (r < 0 || c < 0) return 1e9;
        if (r == 0 && c == 0) return grid[0][0];
        if (memo[r][c] >= 0) return memo[r][c];
        return memo[r][c] = grid[r][c] + min(least(grid, r - 1, c), least(grid, r, c - 1));
    }

public:
    int minPathSum(vector<vector<int>>& grid) {
        memo.assign(grid.size(), vector<int>(grid[0].size(), -1));
        return least(grid, grid.size() - 1, grid[0].size() - 1);
    }
};
