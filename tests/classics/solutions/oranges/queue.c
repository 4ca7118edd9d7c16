int orangesRotting(int** grid, int gridSize, int* gridColSize) {
    int rows = gridSize, columns = gridColSize[0], head = 0, tail = 0, fresh = 0, minutes = 0;
    int queue[rows * columns][2];
    int dr[] = {1, -1, 0, 0}, dc[] = {0, 0, 1, -1};
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++) {
            fresh += grid[r][c] == 1;
            if (grid[r][c] == 2) queue[tail][0] = r, queue[tail++][1] = c;
        }
    while (head < tail && fresh > 0) {
        for (int end = tail; head < end; head++)
            for (int k = 0; k < 4; k++) {
                int r = queue[head][0] + dr[k], c = queue[head][1] + dc[k];
                if (r < 0 || c < 0 || r >= rows || c >= columns || grid[r][c] != 1) continue;
                grid[r][c] = 2;
                fresh--;
                queue[tail][0] = r, queue[tail++][1] = c;
            }
        minutes++;
    }
    return fresh ? -1 : minutes;
}
