"""The powers that copying flattens: 10^4 is copied as 104, which is also a number."""

import re

_USUAL = {f"10{k}": (10, k) for k in (3, 4, 5, 6, 7, 8, 9, 12, 15, 16, 18)} | {f"2{k}": (2, k) for k in (31, 32, 63)}
# These are taken for powers only beside others that surely are.
_RARER = {f"10{k}": (10, k) for k in (10, 11, 13, 14, 17)} | {f"2{k}": (2, k) for k in (15, 16, 17, 18, 20, 30, 60, 62)}
_WHOLE_NUMBER = re.compile(r"(?<![\w^.{])\d+(?![\d^]|\.\d)")
# Nobody writes 2*105, -105, a limit of 109 or 231 - 1 and means it.
_TELLTALE = re.compile(r"(?:\d ?\* ?|(?<![\w ])-|[<=] -)10[3-9]\b|<= ?10(?:9|18)\b|\b2(?:31|32|63) ?- ?1\b")


class Powers:
    """The flattened powers in the limits of a copied page."""

    def __init__(self, limits: str) -> None:
        kept_its_powers = "10^" in limits and not _TELLTALE.search(limits)
        numbers = [] if kept_its_powers else _WHOLE_NUMBER.findall(limits)
        self.read = {number: _USUAL[number] for number in numbers if number in _USUAL}
        self.are_sure = len(self.read) > 1 or bool(self.read and _TELLTALE.search(limits))
        if self.are_sure:
            self.read |= {number: _RARER[number] for number in numbers if number in _RARER}

    def restored(self, line: str) -> str:
        return _WHOLE_NUMBER.sub(
            lambda each: "{}^{}".format(*self.read[each[0]]) if each[0] in self.read else each[0], line
        )

    def guessed(self) -> list[tuple[int, int]]:
        """Return each number that may be no power after all, with the power that it was taken for."""
        unsure = [number for number in self.read if number in _RARER or not self.are_sure]
        return [(int(number), pow(*self.read[number])) for number in unsure]
