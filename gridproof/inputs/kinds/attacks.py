"""Attacks: the values that setters build against well-known methods, and that random values never hit.

Each function returns None if the limits leave no room for its attack.
"""

from collections.abc import Callable
from itertools import cycle, islice, pairwise
from random import Random

from gridproof.inputs.style import Bounds

WeightedEdge = tuple[int, int, int]

# The numbers of buckets that GCC's unordered_map and unordered_set go through as they grow.
_GCC_BUCKETS = (1, 13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933, 351061, 712697)
_WIDE = 100_000  # With fewer keys than this to choose from, not many can collide.
_GRID_ROWS = 8


def _gcc_collisions(count: int, low: int, high: int) -> list[int] | None:
    """Return multiples of the number of buckets. GCC hashes an integer to itself, so they all share one."""
    if high - low < _WIDE:
        return None

    def multiples(buckets: int) -> range:
        return range(-(-low // buckets) * buckets, high + 1, buckets)[: min(buckets, count)]

    def comparisons(sizes: tuple[int, int]) -> int:
        return (count - sizes[0]) * min(len(multiples(sizes[1])), sizes[1])

    before, buckets = max(pairwise(_GCC_BUCKETS), key=comparisons)
    keys = multiples(buckets)
    # The table has that many buckets only once it holds more keys than it had buckets before.
    others = islice((key for key in range(low, high + 1) if key % buckets), max(before + 1 - len(keys), 0))
    return list(islice([*others, *keys, *islice(cycle(keys), count)], count))


def _python_collisions(run: int) -> Callable[[int, int, int], list[int] | None]:
    """CPython looks for the key 1 in slots 1, 6, 31, ..., and a set in a `run` of slots from each. Fill them all."""

    def keys(count: int, low: int, high: int) -> list[int] | None:
        # A set has only every other size of table. Both keep one that is a little over half full.
        slots = max((2**bits for bits in range(5, 18, 2) if 2**bits <= min(count, high - 1)), default=0)
        if low > 1 or high < _WIDE or not slots:
            return None
        filled: dict[int, None] = {}
        slot = 1
        while len(filled) < 0.55 * slots:
            ahead = range(slot, slot + (run if slot + run <= slots else 1))
            filled.update(dict.fromkeys(key if key > 1 else key + slots for key in ahead))
            slot = (5 * slot + 1) % slots
        return [*filled, *[1] * (count - len(filled))]

    return keys


def _middle_pivot_killer(count: int, low: int, high: int) -> list[int] | None:
    """Return an order in which the middle value of what is left to sort is always the greatest."""
    if high - low + 1 < count:
        return None
    values = list(range(low, low + count))
    for last in range(2, count):
        values[last], values[last // 2] = values[last // 2], values[last]
    return values


def _median_of_three_killer(count: int, low: int, high: int) -> list[int] | None:
    """Return Musser's order, in which the median of first, middle and last is always second least."""
    if high - low + 1 < count:
        return None
    half = count // 4 * 2
    front = [k if k % 2 else half + k - 1 for k in range(1, half + 1)]
    ranks = [*front, *range(2, 2 * half + 1, 2), *range(2 * half + 1, count + 1)]
    return [low + rank - 1 for rank in ranks]


def _stale_entries(_: Random, n: int, m: int, weights: Bounds) -> list[WeightedEdge] | None:
    """Return a graph in which a hub with many edges out is reached again and again, by ever shorter ways."""
    low, high = max(weights[0], 1), weights[1]
    ways = min((n - 2) // 2, m - n + 2, (high - low) // 2)
    if ways < 2:
        return None
    hub = ways + 1
    edges = [(0, way, low + way) for way in range(1, hub)]
    edges += [(way, hub, low + 2 * (ways - way)) for way in range(1, hub)]
    return edges + [(hub, leaf, high) for leaf in range(hub + 1, n)]


def _doubling_detours(_: Random, n: int, m: int, weights: Bounds) -> list[WeightedEdge] | None:
    """Return a chain of dear edges, each with a cheap detour that saves more than all the later ones together.

    A search that takes the furthest vertex first goes through the rest of the chain twice for each.
    """
    low, high = max(weights[0], 1), weights[1]
    links = min((n - 1) // 2, m - n + 1, (high // (4 * low)).bit_length() - 1)
    if links < 2:
        return None
    edges = []
    for link in range(links):
        start, saving = 2 * link, 2 ** (links - link)
        edges += [(start, start + 2, 2 * low + saving), (start, start + 1, low), (start + 1, start + 2, low)]
    return edges + [(v - 1, v, low) for v in range(2 * links + 1, n)]


def _thin_grid(rng: Random, n: int, m: int, weights: Bounds) -> list[WeightedEdge] | None:
    """Return a grid that is cheap to cross and dear to go along, so that SPFA finds better ways too late."""
    low, high = max(weights[0], 1), weights[1]
    if m < n + n // 4 or n < 2 * _GRID_ROWS or high - low < _GRID_ROWS:
        return None
    along = [(v - _GRID_ROWS, v, rng.randint(low, high)) for v in range(_GRID_ROWS, n)]
    across = [(v - 1, v, low) for v in range(n) if v % _GRID_ROWS]
    edges = (along + across)[:m]
    rng.shuffle(edges)
    return edges


ON_VALUES: dict[str, Callable[[int, int, int], list[int] | None]] = {
    "gcc-hash-collisions": _gcc_collisions,
    "python-dict-collisions": _python_collisions(1),
    "python-set-collisions": _python_collisions(10),
    "middle-pivot-killer": _middle_pivot_killer,
    "median-of-three-killer": _median_of_three_killer,
}
# From the numbers of vertices and edges and the range of weights: edges that join all vertices, lower end first.
ON_SHORTEST_PATHS: dict[str, Callable[[Random, int, int, Bounds], list[WeightedEdge] | None]] = {
    "dijkstra-killer": _stale_entries,
    "spfa-killer": _thin_grid,
    "wrong-heap-killer": _doubling_detours,
}
FAR_ENDS = "far-ends"  # A graph is one long path, and each pair of vertices or positions is its first and last.
HALVES = "half-as-long"  # All values are alike, and each size but the first is halved, so one part fits in many places.
NAMES = (FAR_ENDS, *ON_SHORTEST_PATHS, *ON_VALUES, HALVES)
# These aim at one language's own hash tables.
LANGUAGES = {"gcc-hash-collisions": "C++", "python-dict-collisions": "Python", "python-set-collisions": "Python"}


_HASH_ATTACK = "a hash attack. The keys of this input were chosen to share one place in a hash table"
_WORST_CASE = "a method with a slow worst case. This input was built to reach it"
# What a time-out on each of these attacks points to.
CAUSES = {
    "gcc-hash-collisions": _HASH_ATTACK,
    "python-dict-collisions": _HASH_ATTACK,
    "python-set-collisions": _HASH_ATTACK,
    "middle-pivot-killer": _WORST_CASE,
    "median-of-three-killer": _WORST_CASE,
    "dijkstra-killer": _WORST_CASE,
    "spfa-killer": _WORST_CASE,
    "wrong-heap-killer": _WORST_CASE,
}
