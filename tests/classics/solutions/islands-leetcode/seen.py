class Solution:
    def numIslands(self, grid: List[List[str]]) -> int:
        seen = set()

        def is_new(r, c):
            key = (r, c)
            if not (0 <= r < len(grid) and 0 <= c < len(grid[0])) or grid[r][c] != "1" or key in seen:
                return False
            seen.add(key)
            return True

        islands = 0
        for row in range(len(grid)):
            for column in range(len(grid[0])):
                if is_new(row, column):
                    islands += 1
                    stack = [(row, column)]
                    while stack:
                        r, c = stack.pop()
                        stack += [near for near in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)) if is_new(*near)]
        return islands
