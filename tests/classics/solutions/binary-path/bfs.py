class Solution:
    def shortestPathBinaryMatrix(self, grid: List[List[int]]) -> int:
        n = len(grid)
        if grid[0][0]:
            return -1
        moves = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
        queue = deque([(0, 0, 1)])
        grid[0][0] = 1
        while queue:
            r, c, length = queue.popleft()
            if r == c == n - 1:
                return length
            for dr, dc in moves:
                if 0 <= r + dr < n and 0 <= c + dc < n and not grid[r + dr][c + dc]:
                    grid[r + dr][c + dc] = 1
                    queue.append((r + dr, c + dc, length + 1))
        return -1
