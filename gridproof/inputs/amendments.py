"""Functions that change a value's items so that they keep a promise, each by little, and downwards if it can.

Random values and shrunk ones both pass through here, so one function serves for making and for shrinking.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, pairwise
from random import Random
from typing import Any, NamedTuple

Items = list[int]

CLOSING = {"(": ")", "[": "]", "{": "}"}
_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)  # Enough for every number below 10^24.
_MOST_PRIMES = 500  # Searching for one is slow, so a longer list repeats them.


class Room(NamedTuple):
    """What a promise knows of a value besides its items: their range, and how they are laid out.

    A symbol is held as its place in `symbols`.
    """

    low: int
    high: int
    argument: Any = True  # The promise's own, such as 3 in `multiple_of=3`.
    width: int = 0  # The number of items in a grid's row, or in a graph's edge.
    symbols: str = ""

    def item(self, value: int | str) -> int:
        """Return the item that stands for a number or a symbol."""
        if self.symbols:
            return self.symbols.find(str(value))
        return int(value)

    def text(self, items: Items) -> str:
        return "".join([self.symbols[item] for item in items])


@lru_cache(maxsize=4096)
def is_prime(number: int) -> bool:
    """Tell whether the number is prime, by the Miller-Rabin test."""
    if number < 2 or any(number % witness == 0 for witness in _WITNESSES):
        return number in _WITNESSES
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    for witness in _WITNESSES:
        power = pow(witness, (number - 1) >> twos, number)
        if power != 1 and all(pow(power, 1 << k, number) != number - 1 for k in range(twos)):
            return False
    return True


def primes(items: Items, room: Room) -> Items:
    """Move each item to a prime near it."""

    def nearest(value: int) -> int:
        around = chain(range(value, max(room.low, 2) - 1, -1), range(max(value, 2), room.high + 1))
        return next(filter(is_prime, around), value)

    found = {value: nearest(value) for value in list(dict.fromkeys(items))[:_MOST_PRIMES]}
    pool = list(found.values())
    return [found.get(value) or pool[value % len(pool)] for value in items]


def congruent(items: Items, room: Room, remainder: int, modulus: int) -> Items:
    """Move each item to the nearest value below that has this remainder, or above if there is no room."""
    lowered = (value - (value - remainder) % modulus for value in items)
    return [value + modulus if value < room.low else value for value in lowered]


def powers_of_two(items: Items, room: Room) -> Items:
    lowered = (1 << max(value.bit_length() - 1, 0) for value in items)
    return [2 * value if value < room.low else value for value in lowered]


def among(items: Items, room: Room) -> Items:
    """Replace each item that is not in the promise's argument with one that is."""
    allowed = {value for value in map(room.item, room.argument) if room.low <= value <= room.high}
    options = sorted(allowed, key=abs)
    return [value if value in allowed or not options else options[value % len(options)] for value in items]


def avoiding(items: Items, room: Room) -> Items:
    """Replace each item that is in the promise's argument. Items that were different stay so, if there is room."""
    banned = room.argument if isinstance(room.argument, set) else set(room.argument)
    own = set(items)
    rng = Random(len(banned))
    spare = chain(
        range(max(room.low, min(items) - 2), min(room.high, min(items) + 8) + 1),
        (rng.randint(room.low, room.high) for _ in range(20 * len(own) + 50)),
    )
    allowed = sorted(own - banned)
    moved = {}
    for value in sorted(own & banned):
        repeated = allowed[value % len(allowed)] if allowed else value
        moved[value] = next((each for each in spare if each not in banned and each not in own), repeated)
        own.add(moved[value])
    return [moved.get(value, value) for value in items]


def new_word(items: Items, room: Room) -> Items:
    """Change letters at random until the word is not in the promise's argument."""
    if not items:
        return []
    rng = Random(len(room.argument))
    items = list(items)
    for _ in range(50):
        items[rng.randrange(len(items))] = rng.randint(room.low, room.high)
        if room.text(items) not in room.argument:
            break
    return items


def rearranged(items: Items, room: Room) -> Items:
    """Return the items of the promise's argument, in the order of size that `items` have."""
    result = list(items)
    places = sorted(range(len(items)), key=items.__getitem__)
    for place, value in zip(places, sorted(map(room.item, room.argument)), strict=False):
        result[place] = value
    return result


def _beside(value: int, room: Room) -> int:
    return value - 1 if value > room.low else value + 1


def unlike_neighbours(items: Items, room: Room) -> Items:
    result = items[:1]
    for value in items[1:]:
        result.append(_beside(value, room) if value == result[-1] else value)
    return result


def bent(items: Items, room: Room, concave: bool) -> Items:
    """Make the list convex or concave, by sorting its steps and making them less steep until they fit."""
    steps = sorted((after - before for before, after in pairwise(items)), reverse=concave)
    while True:
        heights = list(accumulate(steps, initial=0))
        lowest, span = min(heights), max(heights) - min(heights)
        if span <= room.high - room.low:
            base = min(min(items), room.high - span)
            return [base + height - lowest for height in heights]
        divisor = span // (room.high - room.low + 1) + 1
        steps = [step // divisor if step > 0 else -(-step // divisor) for step in steps]


def mountain(distinct: Items) -> Items:
    """Rearrange different items so that they rise and then fall."""
    peak = min(max(distinct.index(max(distinct)), 1), len(distinct) - 2)
    *others, top = sorted(distinct)
    rising = set([value for value in distinct if value != top][:peak])
    return [*(v for v in others if v in rising), top, *(v for v in reversed(others) if v not in rising)]


def rotated(items: Items, room: Room) -> Items:
    """Sort the items, and rotate them so that the least stays where it was."""
    ordered = sorted(items)
    start = len(items) - items.index(min(items))
    return ordered[start:] + ordered[:start]


def with_sum(items: Items, room: Room, total: int) -> Items:
    """Make the items sum to `total`: scale them down if they are too large, and then move them one by one."""
    base = min(max(room.low, 0), room.high)
    excess, allowed = sum(items) - base * len(items), total - base * len(items)
    if excess > allowed >= 0:
        items = [base + (value - base) * allowed // excess for value in items]
    result = []
    missing = total - sum(items)
    for value in items:
        result.append(max(room.low, min(value + missing, room.high)))
        missing -= result[-1] - value
    return result


def balanced(items: Items, room: Room) -> Items:
    """Change brackets so that they all match."""
    opening = [each for each in CLOSING if each in room.symbols]
    if not opening:
        return items
    symbols = room.text(items)
    left = sum(symbol in "()[]{}" for symbol in symbols)
    result = []
    awaited: list[str] = []
    for symbol in symbols:
        if symbol in "()[]{}":
            if awaited and (symbol not in CLOSING or len(awaited) >= left):
                symbol = awaited.pop()
            else:
                symbol = symbol if symbol in CLOSING else opening[0]
                awaited.append(CLOSING[symbol])
            left -= 1
        result.append(room.item(symbol))
    return result


def single_spaced(items: Items, room: Room) -> Items:
    space = room.item(" ")
    result = list(items)
    for place, item in enumerate(result):
        if item == space and (place in (0, len(result) - 1) or result[place - 1] == space):
            result[place] = 1 if space == 0 else 0
    return result


def containing(items: Items, room: Room, only_once: bool) -> Items:
    """Put in each item of the promise's argument that is missing. With `only_once`, remove repeats of them."""
    wanted = list(map(room.item, room.argument))
    result = list(items)
    filler = next((value for value in range(room.low, room.high + 1) if value not in wanted), room.low)
    first = {value: items.index(value) for value in wanted if value in items}
    if only_once:
        result = [filler if first.get(value, place) != place else value for place, value in enumerate(items)]
    start = sum(items) % max(len(items), 1)
    free = (place for place in chain(range(start, len(items)), range(start)) if place not in first.values())
    for value, place in zip([value for value in wanted if value not in first], free, strict=False):
        result[place] = value
    return result


def fixed(items: Items, room: Room) -> Items:
    """Set the items that the promise's argument, a dict from places to values, names."""
    result = list(items)
    for where, value in room.argument.items():
        place = where[0] * room.width + where[1] if isinstance(where, tuple) else where
        if 0 <= place < len(result):
            result[place] = room.item(value)
    return result


def unlike(items: Items, room: Room) -> Items:
    """Change each item that has the value which the promise's argument forbids at its place."""
    banned = fixed([room.low - 1] * len(items), room)
    return [_beside(value, room) if value == ban else value for value, ban in zip(items, banned, strict=True)]


def symmetric(items: Items, room: Room) -> Items:
    """Mirror the upper half of a square grid. Return no items if it is not square."""
    side = room.width
    if side * side != len(items):
        return []
    return [items[min(r, c) * side + max(r, c)] for r in range(side) for c in range(side)]


def with_diagonal(items: Items, room: Room) -> Items:
    diagonal = {(k, k): room.argument for k in range(room.width)}
    return fixed(items, room._replace(argument=diagonal))


def parent_array(items: Items, room: Room) -> Items:
    return [-1, *(max(parent, 0) % child for child, parent in enumerate(items[1:], 1))]


def reached(starts: Sequence[int], ends: Sequence[int], root: int) -> dict[int, int]:
    """Return each vertex that can be reached from `root`, with the number of the edge that leads to it."""
    leaving: dict[int, list[int]] = {}
    for edge, start in enumerate(starts):
        leaving.setdefault(start, []).append(edge)
    through = {root: -1}
    queue = [root]
    for vertex in queue:
        for edge in leaving.get(vertex, ()):
            if ends[edge] not in through:
                through[ends[edge]] = edge
                queue.append(ends[edge])
    return through


def reachable(items: Items, room: Room) -> Items:
    """Turn the edges of a connected graph's spanning tree so that they lead away from the first vertex."""
    starts, ends = items[:: room.width], items[1 :: room.width]
    result = list(items)
    forward = set(zip(starts, ends, strict=True))
    for edge in reached(starts + ends, ends + starts, room.low).values():
        turned = edge - len(starts)
        if turned >= 0 and (ends[turned], starts[turned]) not in forward:
            result[turned * room.width : turned * room.width + 2] = ends[turned], starts[turned]
    return result


def nearby(value: int, low: int, high: int, steps: int) -> Iterator[int]:
    """Yield other values: those within so many steps, and then some ever nearer to each end of the range."""
    around = (value + sign * step for step in range(1, steps + 1) for sign in (-1, 1))
    yield from (each for each in around if low <= each <= high)
    for end in (max(low, min(0, high)), low, high):
        distance = value - end
        for shift in (1, 2, 4, 8, 16, 32):
            if abs(distance) >> shift:
                yield end + (distance >> shift)
        yield end


def by_trial(
    rows: list[Any], bounds: Sequence[tuple[int, int]], rules: Sequence[Callable[[list[Any], int], object]]
) -> bool:
    """Change each row in turn until it keeps every rule, and say if all do. A row is a number or a tuple."""
    rng = Random(len(rows))
    steps = 64 if len(rows) < 50 else 1

    def others(row: Any) -> Iterator[Any]:
        """Yield replacements for a row, the most like it first."""
        if not isinstance(row, tuple):
            yield from nearby(row, *bounds[0], steps)
            yield from (rng.randint(*bounds[0]) for _ in range(20))
            return
        for b, (low, high) in enumerate(bounds):
            for a in range(b):
                if low <= row[a] <= high and bounds[a][0] <= row[b] <= bounds[a][1]:
                    yield (*row[:a], row[b], *row[a + 1 : b], row[a], *row[b + 1 :])
        for k in reversed(range(len(row))):
            yield from ((*row[:k], value, *row[k + 1 :]) for value in nearby(row[k], *bounds[k], 1))
        yield from (tuple(rng.randint(*each) for each in bounds) for _ in range(20))

    for place in range(len(rows)):
        for number, rule in enumerate(rules):
            if rule(rows, place):
                continue
            for other in others(rows[place]):
                rows[place] = other
                if rule(rows, place) and all(each(rows, place) for each in rules[:number]):
                    break
            else:
                return False
    return True
