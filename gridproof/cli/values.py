"""The kinds of value that flags take."""

import re
from argparse import ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress

from gridproof.core.geometry import Cell, Shape


def whole(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if re.fullmatch(r"[0-9]{1,12}", text) and least <= int(text) <= most:
            return int(text)
        raise ArgumentTypeError(f"expected a whole number from {least} to {most:,}, not {text!r}")

    return parse


def seconds_or_zero(text: str) -> float:
    if match := re.fullmatch(r"([0-9]{1,6}(?:\.[0-9]*)?|\.[0-9]+)s?", text):
        return float(match[1])
    raise ArgumentTypeError(f"expected seconds, such as 2 or 0.5, not {text!r}")


def seconds(text: str) -> float:
    if value := seconds_or_zero(text):
        return value
    raise ArgumentTypeError("must be more than 0")


def megabytes(text: str) -> float:
    match = re.fullmatch(r"([0-9]{1,6}(?:\.[0-9]+)?) ?(?:([kmg])i?b?)?", text.lower())
    if not match or not float(match[1]):
        raise ArgumentTypeError(f"expected megabytes, such as 256, or a size such as 512K or 1G, not {text!r}")
    return float(match[1]) * {"k": 1 / 1024, "g": 1024}.get(match[2], 1)


def large_number(text: str) -> int:
    """200000, 200,000, 2e5, 10^9 or 2*10^5."""
    plain = re.sub(r"[,_](?=[0-9]{3})", "", text)
    if match := re.fullmatch(
        r"([1-9][0-9]{0,39})(?:(?:[eE]|\*10(?:\^|\*\*))([0-9]{1,2}))?|10(?:\^|\*\*)([0-9]{1,2})", plain
    ):
        return int(f"{match[1] or 1}{'0' * int(match[2] or match[3] or 0)}")
    raise ArgumentTypeError(f"expected a positive whole number, such as 1000 or 1e9, not {text!r}")


def size(text: str) -> Shape:
    with suppress(ArgumentTypeError):
        sides = list(map(large_number, re.split("[xX×]", text, maxsplit=1)))
        if max(sides) < 10**9:
            return sides[0], sides[-1]
    raise ArgumentTypeError(f"expected a size, such as 50, 2e5 or 20x30, not {text!r}")


def cell(text: str) -> Cell:
    if match := re.fullmatch(r"\(?([1-9][0-9]{0,8})(?:, *| +)([1-9][0-9]{0,8})\)?", text):
        return int(match[1]) - 1, int(match[2]) - 1
    raise ArgumentTypeError(f"expected ROW,COL counted from 1, such as 2,3, not {text!r}")


def tolerance(text: str) -> float:
    if re.fullmatch(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE]-?[0-9]{1,2})?", text) and float(text) > 0:
        return float(text)
    raise ArgumentTypeError(f"expected a positive number, such as 1e-6, not {text!r}")
