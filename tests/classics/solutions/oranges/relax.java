class Solution {
    public int orangesRotting(int[][] grid) {
        int never = Integer.MAX_VALUE, minutes = 0;
        int[][] time = new int[grid.length][grid[0].length];
        for (int[] row : time) Arrays.fill(row, never);
        for (int r = 0; r < grid.length; r++)
            for (int c = 0; c < grid[0].length; c++)
                if (grid[r][c] == 2) spread(grid, time, r, c, 0);
        for (int r = 0; r < grid.length; r++)
            for (int c = 0; c < grid[0].length; c++)
                if (grid[r][c] == 1) minutes = Math.max(minutes, time[r][c]);
        return minutes == never ? -1 : minutes;
    }

    private void spread(int[][] grid, int[][] time, int r, int c, int now) {
        if (r < 0 || c < 0 || r >= grid.length || c >= grid[0].length || grid[r][c] == 0 || time[r][c] <= now) return;
        time[r][c] = now;
        spread(grid, time, r + 1, c, now + 1);
        spread(grid, time, r - 1, c, now + 1);
        spread(grid, time, r, c + 1, now + 1);
        spread(grid, time, r, c - 1, now + 1);
    }
}
