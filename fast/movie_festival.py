"""Movie Festival: always watch the film that ends first, of those not yet begun. O(n log n)."""

from collections.abc import Sequence
from operator import itemgetter


def most_films(films: Sequence[tuple[int, int]]) -> int:
    watched = free_from = 0
    for start, end in sorted(films, key=itemgetter(1)):
        if start >= free_from:
            watched, free_from = watched + 1, end
    return watched
