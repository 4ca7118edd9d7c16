"""Boards written as list literals, as on LeetCode or in C: each row becomes a line."""

import re
from collections.abc import Iterator

from gridproof.inputs.boards.reading import Line, plain_lines

MAX_NESTING = 2

# A bracket that opens a line or follows `=` or `:`, unless it starts a word, as in the title `[Example 1]`.
_OPENING = re.compile(r"(?:^|[=:])[ \t]*([\[{])(?![^\W\d]{2}[^\n\[\]]*\][ \t]*\r?\n\s*[^\s\[\],])", re.MULTILINE)
_BRACKET = re.compile(r"[\[\]{}]")
_ITEM = re.compile(r"[^\s,]+(?: [^\s,\"']+[\"']?)*")
_CLOSER = {"[": "]", "{": "}"}


def literal_lines(text: str) -> list[Line]:
    opening = _OPENING.search(text)
    if opening is None:
        return plain_lines(text)
    start = opening.start(1)
    above = text[: text.rfind("\n", 0, start) + 1]
    return [*plain_lines(above), *_rows(text, start, above.count("\n") + 1)]


def _rows(text: str, start: int, number: int) -> Iterator[Line]:
    """The rows of a list of lists, of a list of strings, or of one list a line."""
    lists: list[tuple[int, Line]] = []  # The innermost lists, each with its depth.
    closers: list[str] = []
    innermost = False
    for bracket in _BRACKET.finditer(text, start):
        between = Line(number, text[start : bracket.start()])
        number += between.text.count("\n")
        start, char = bracket.end(), bracket[0]
        if innermost and char not in _CLOSER:
            lists.append((len(closers), between))
        else:
            _expect_nothing(between)
        innermost = char in _CLOSER
        if innermost:
            if not closers and lists and lists[-1][0] > 1:
                raise Line(number, char).error("a second board starts here; give one at a time")
            closers.append(_CLOSER[char])
        elif not closers or closers.pop() != char:
            raise Line(number, char).error(f"this {char!r} closes nothing")
        if len(closers) > MAX_NESTING:
            raise Line(number, char).error(f"lists are nested deeper than the limit of {MAX_NESTING}")
    if closers:
        raise Line(number, "").error(f"a list is not closed: expected {closers[-1]!r}")
    _expect_nothing(Line(number, text[start:]))

    if len(lists) == 1 and lists[0][0] == 1:
        first = lists[0][1]
        for offset, line in enumerate(first.text.split("\n")):
            yield from (Line(first.number + offset, item) for item in _ITEM.findall(line))
        return
    for depth, row in lists:
        if not row.text.strip(" \t\r\n,\"'"):
            raise row.error("a row is empty")
        yield Line(row.number, " ".join(row.text.split()), listed=depth > 1)


def _expect_nothing(between: Line) -> None:
    if stray := re.search(r"[^\s,;][^\r\n]{0,19}", between.text):
        number = between.number + between.text.count("\n", 0, stray.start())
        raise Line(number, "").error(f"{stray[0]!r} is not part of any row")
