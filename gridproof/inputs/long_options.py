"""Keeps `among=` quick where a long loop names a long list, such as that of the values inserted so far.

Going through the whole list on every turn would take quadratic time, so the usual cases are settled here without that.
"""

from collections.abc import Collection, Sequence
from typing import Any

_LONG = 200  # For both the list and the test.


def are_long(options: object, values_read: int) -> bool:
    return values_read > _LONG and isinstance(options, Collection) and len(options) > _LONG


class LongOptions:
    """What one run of `read` remembers of its lists of options."""

    def __init__(self) -> None:
        self._places: dict[int, dict[Any, int]] = {}  # For each list's id, where each item was last seen.
        self._lengths: dict[int, int] = {}

    def option_for(self, value: int, options: Collection[Any], is_random: bool) -> object:
        """Return the value if it is an option, and otherwise an option to take its place."""
        if not isinstance(options, Sequence):
            return value if value in options else next(iter(options))
        # A random value is seldom an option, and loses nothing by being replaced.
        if self._is_where_last_seen(options, value) or (not is_random and value in options):
            return value
        return options[value % len(options)]

    def _is_where_last_seen(self, options: Sequence[Any], value: int) -> bool:
        places = self._places.setdefault(id(options), {})
        for place in range(self._lengths.get(id(options), 0), len(options)):
            places[options[place]] = place
        self._lengths[id(options)] = len(options)
        place = places.get(value, len(options))
        return place < len(options) and options[place] == value
