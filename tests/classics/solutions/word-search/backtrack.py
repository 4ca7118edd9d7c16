class Solution:
    def exist(self, board: List[List[str]], word: str) -> bool:
        used = set()

        def spells(r, c, k):
            if k == len(word):
                return True
            if not (0 <= r < len(board) and 0 <= c < len(board[0])) or board[r][c] != word[k] or (r, c) in used:
                return False
            used.add((r, c))
            k += 1
            found = spells(r + 1, c, k) or spells(r - 1, c, k) or spells(r, c + 1, k) or spells(r, c - 1, k)
            used.remove((r, c))
            return found

        for r in range(len(board)):
            for c in range(len(board[0])):
                used.clear()
                if spells(r, c, 0):
                    return True
        return False
