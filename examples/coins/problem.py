"""HDU 4642: a move turns over the rectangle from a coin that shows 1 to the bottom-right corner. Who moves last?"""

TESTS = 20


def read(inp):
    n, m = inp.int("n", 1, 100), inp.int("m", 1, 100)
    return inp.grid("coins", n, m, "01", spaced=True)


def brute(coins):
    """Play one game. Every move turns the last coin, so all games have the same parity."""
    rows, moves = [list(map(int, row)) for row in coins], 0
    for r, c in [(r, c) for r in range(len(rows)) for c in range(len(rows[0]))]:
        if rows[r][c]:
            moves += 1
            for row in rows[r:]:
                row[c:] = [1 - coin for coin in row[c:]]
    return "Alice" if moves % 2 else "Bob"


def fast(coins):
    return "Alice" if coins[-1][-1] == "1" else "Bob"
