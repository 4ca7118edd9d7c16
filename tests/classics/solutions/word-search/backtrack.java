class Solution {
    public boolean exist(char[][] board, String word) {
        for (int r = 0; r < board.length; r++)
            for (int c = 0; c < board[0].length; c++)
                if (spells(board, word, r, c, 0)) return true;
        return false;
    }

    private boolean spells(char[][] board, String word, int r, int c, int k) {
        if (r < 0 || c < 0 || r >= board.length || c >= board[0].length || board[r][c] != word.charAt(k)) return false;
        if (k == word.length() - 1) return true;
        char letter = board[r][c];
        board[r][c] = '#';
        boolean found = spells(board, word, r + 1, c, k + 1) || spells(board, word, r - 1, c, k + 1)
            || spells(board, word, r, c + 1, k + 1) || spells(board, word, r, c - 1, k + 1);
        board[r][c] = letter;
        return found;
    }
}
