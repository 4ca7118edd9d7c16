"""What is known of each built-in problem without loading it."""

from typing import NamedTuple


class Entry(NamedTuple):
    source: str
    title: str
    limits: str
    method: str = ""  # On LeetCode.


WITH_PROOFS = ("one-four", "flip", "regions")
LEETCODE_FORM = "-leetcode"  # Ends the name of one form of a problem that is posed twice.

ENTRIES = {
    "one-four": Entry("Codeforces 1567F", "One-Four Overload", "500×500"),
    "flip": Entry("Nowcoder", "Flip Game", "500×500 (assumed)"),
    "regions": Entry("LeetCode 130", "Surrounded Regions", "200×200", "solve"),
    "islands": Entry("CSES 1192", "Counting Rooms", "1000×1000"),
    "islands-leetcode": Entry("LeetCode 200", "Number of Islands", "300×300", "numIslands"),
    "binary-path": Entry("LeetCode 1091", "Shortest Path in Binary Matrix", "100×100", "shortestPathBinaryMatrix"),
    "labyrinth": Entry("CSES 1193", "Labyrinth", "1000×1000"),
    "oranges": Entry("LeetCode 994", "Rotting Oranges", "10×10", "orangesRotting"),
    "min-path-sum": Entry("LeetCode 64", "Minimum Path Sum", "200×200, values to 200", "minPathSum"),
    "word-search": Entry("LeetCode 79", "Word Search", "6×6, a word of 15", "exist"),
    "coin-change": Entry("LeetCode 322", "Coin Change", "12 coins, amount 10,000", "coinChange"),
    "book-shop": Entry("CSES 1158", "Book Shop", "1,000 books, budget 100,000"),
    "movie-festival": Entry("CSES 1629", "Movie Festival", "200,000 films"),
    "building-teams": Entry("CSES 1668", "Building Teams", "100,000 pupils, 200,000 pairs"),
}

# These solvers shift by a value, so a proof must list it. It does so up to these limits.
LOWERED_FOR_PROOFS = {"coin-change": {"coins": 6, "amount": 12}, "book-shop": {"x": 4, "h": 3, "s": 3}}

# What is a guess about a judge that publishes nothing.
ASSUMED = {
    "flip": "The judge's limits are assumed: 500×500, 100 tests and 250,000 cells an input, 2 s, 256 MB, "
    "and the settings of Codeforces."
}


def module_of(name: str) -> str:
    """The module that is a built-in problem's file. A problem with proofs has a folder, since it has more parts."""
    module = f"gridproof.problems.builtin.{name.replace('-', '_')}"
    return f"{module}.problem" if name in WITH_PROOFS else module
