"""How answers are written, and how they are read back as tokens."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any, Literal

from gridproof.core.geometry import Shape, cell_name

# Rows of symbols or of numbers, a number, or a word, as the problem's format says. None is NO.
Answer = Any


class Malformed(Exception):
    """The output is not in the answer's format."""


class AnswerFormat(ABC):
    is_grid = False

    @abstractmethod
    def read(self, tokens: Iterator[str], shape: Shape) -> Answer:
        """Take one answer from `tokens`, or raise Malformed."""

    def write(self, answer: Answer) -> str:
        return f"{answer}\n"


class Word(AnswerFormat):
    """One of a few words, read in any case."""

    def __init__(self, *words: str) -> None:
        if not words or not all(isinstance(word, str) and word.split() == [word] for word in words):
            raise ValueError("Word takes one or more words, each an argument of its own")
        self.words = words
        self._by_upper = {word.upper(): word for word in words}

    def read(self, tokens: Iterator[str], shape: Shape) -> str:
        token = next(tokens, "")
        if word := self._by_upper.get(token.upper()):
            return word
        raise _unexpected(token, " or ".join(self.words))


class Number(AnswerFormat):
    """One integer. With `best`, the answer is the least or the greatest value that the rules allow."""

    def __init__(self, low: int = 0, high: int = 10**9, *, best: Literal["min", "max"] | None = None) -> None:
        if best not in (None, "min", "max"):
            raise ValueError('best is "min" or "max"')
        self.low, self.high = _checked_range(low, high)
        self.best = best

    def read(self, tokens: Iterator[str], shape: Shape) -> int:
        token = next(tokens, "")
        if not _is_integer(token):
            raise _unexpected(token, "an integer")
        return int(token)


class SymbolGrid(AnswerFormat):
    """A symbol for every cell. Rows are written compact, and read compact or spaced."""

    is_grid = True

    def __init__(self, symbols: str) -> None:
        if not isinstance(symbols, str) or symbols.split() != [symbols]:
            raise ValueError("SymbolGrid takes a string of symbols, none of them blank")
        self.symbols = symbols

    def read(self, tokens: Iterator[str], shape: Shape) -> tuple[str, ...]:
        height, width = shape
        rows = []
        for r in range(height):
            row = ""
            while len(row) < width and (token := next(tokens, "")):
                row += token
            if len(row) != width:
                raise _unexpected(row, f"row {r + 1} of {height}, of width {width}")
            rows.append(row)
        return tuple(rows)

    def write(self, answer: Answer) -> str:
        return "".join(["".join(row) + "\n" for row in answer])


class NumberGrid(AnswerFormat):
    """An integer from `low` to `high` for every cell."""

    is_grid = True

    def __init__(self, low: int, high: int) -> None:
        self.low, self.high = _checked_range(low, high)

    def read(self, tokens: Iterator[str], shape: Shape) -> list[list[int]]:
        height, width = shape
        words = list(islice(tokens, height * width))
        values = {word: int(word) for word in set(words) if _is_integer(word)}
        try:
            numbers = [values[word] for word in words]
        except KeyError as error:
            cell = divmod(words.index(error.args[0]), width)
            raise _unexpected(error.args[0], f"an integer for {cell_name(cell)}") from None
        if len(numbers) < height * width:
            raise _unexpected("", f"an integer for {cell_name(divmod(len(numbers), width))}")
        return [numbers[start : start + width] for start in range(0, len(numbers), width)]

    def write(self, answer: Answer) -> str:
        name = cache(str)
        return "".join([" ".join(map(name, row)) + "\n" for row in answer])


class YesNo(AnswerFormat):
    """`NO`, or `YES` and a construction. Any construction that obeys the rules is right."""

    _verdict = Word("YES", "NO")

    def __init__(self, construction: AnswerFormat) -> None:
        if not isinstance(construction, AnswerFormat) or isinstance(construction, YesNo):
            raise TypeError("YesNo takes the format of what follows YES, such as SymbolGrid('.*')")
        self.construction = construction
        self.is_grid = construction.is_grid

    def read(self, tokens: Iterator[str], shape: Shape) -> Answer:
        return self.construction.read(tokens, shape) if self._verdict.read(tokens, shape) == "YES" else None

    def write(self, answer: Answer) -> str:
        return "NO\n" if answer is None else "YES\n" + self.construction.write(answer)


def _checked_range(low: int, high: int) -> tuple[int, int]:
    if not (isinstance(low, int) and isinstance(high, int) and low <= high):
        raise ValueError("low and high must be integers, with low at most high")
    return low, high


def _is_integer(token: str) -> bool:
    return (len(token) == 1 and token in "0123456789") or bool(re.fullmatch(r"-?[1-9][0-9]{0,99}", token))


def _unexpected(token: str, wanted: str) -> Malformed:
    if not token:
        return Malformed(f"The output ends too soon: expected {wanted}.")
    return Malformed(f"Expected {wanted}, but the output has {token[:30]!r}{'...' if token[30:] else ''}.")
