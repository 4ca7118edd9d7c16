"""Lines of several types, drawn a column at a time. Only large random tests hold them so; see `Reader.queries`."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, TypeAlias

from gridproof.inputs.kinds.kind import Cells, Kind, Scanner
from gridproof.inputs.kinds.numbers import Scalar
from gridproof.inputs.kinds.rows import Rows
from gridproof.inputs.kinds.words import Choice
from gridproof.inputs.style import Style

# The range of each number of one type of query. A lower bound may be an earlier number, as "l" or "l + 1".
Form: TypeAlias = Mapping[str, tuple[int | str, int]]


def _earlier(low: str, names: Collection[str]) -> tuple[str, int]:
    """Return the name in a lower bound, and what is added to it."""
    name, gap = (low.replace(" ", "").removesuffix("+1"), 1) if low not in names else (low, 0)
    if name not in names:
        raise ValueError(f'a lower bound is a number, or an earlier one of its line as "l" or "l + 1", not {low!r}')
    return name, gap


def least(low: int | str, known: Mapping[str, int]) -> int:
    """Return the value of a lower bound, given the earlier numbers."""
    if not isinstance(low, str):
        return low
    name, gap = _earlier(low, known)
    return known[name] + gap


def is_tabular(form: Form) -> bool:
    """Tell whether a table can hold queries of this form. It can keep one pair of its columns in order."""
    highest = {name: high for name, (_, high) in form.items()}
    pairs = [(least(low, highest), high) for low, high in form.values() if isinstance(low, str)]
    return len(pairs) < 2 and all(start <= end for start, end in pairs)


def _table(form: Form, count: int) -> Rows:
    names = list(form)
    bounds: dict[str, tuple[int, int]] = {}
    ordered, gap = None, 0
    for name, (low, high) in form.items():
        if isinstance(low, str):
            start, gap = _earlier(low, bounds)
            ordered = names.index(start), names.index(name)
            low = bounds[start][0] + gap
        bounds[name] = low, high
    return Rows(count, bounds, ordered, gap)


class Queries(Kind):
    """Many queries whose types are already chosen. The cells are those types, and then a table for each type."""

    whole_lines = True

    def __init__(self, forms: Mapping[str | int, Form], style: Style, count: int) -> None:
        self._choice, self._forms = Choice(list(forms)), list(forms.values())
        self._types = self._choice.draw_many(style, count)
        self._tables = [_table(form, self._types.count(k)) for k, form in enumerate(self._forms)]
        self.shape = (count,)
        self.count = self.size = count + sum(table.size for table in self._tables)
        self.bounds = self._choice.bounds

    def draw(self, style: Style) -> Cells:
        return tuple(chain(self._types, *(table.draw(style) for table in self._tables)))

    def scan(self, scanner: Scanner) -> Cells:
        raise AssertionError("a text is read one value at a time")

    def _parts(self, cells: Cells) -> Iterator[tuple[Rows, Cells]]:
        rest = iter(cells[len(self._types) :])
        return ((table, tuple(islice(rest, table.count))) for table in self._tables)

    def _in_order(self, by_type: Sequence[Sequence[Any]]) -> list[Any]:
        """Merge a list for each type into one, in the order of the queries."""
        sources = list(map(iter, by_type))
        return [next(sources[k]) for k in self._types]

    def _rows(self, cells: Cells) -> list[list[Cells]]:
        return [table.value(own) if table.width else [()] * table.shape[0] for table, own in self._parts(cells)]

    def value(self, cells: Cells) -> list[tuple[Any, ...]]:
        tables = zip(self._choice.options, self._rows(cells), strict=True)
        return self._in_order([[(option, *row) for row in rows] for option, rows in tables])

    def text(self, cells: Cells) -> str:
        lines = []
        for word, form, rows in zip(self._choice.words, self._forms, self._rows(cells), strict=True):
            template = word.replace("%", "%%") + " %d" * len(form)
            lines.append([template % row for row in rows])
        return "\n".join(self._in_order(lines))

    def weight(self, cells: Cells) -> int:
        return 2 * sum(self._types) + sum(table.weight(own) for table, own in self._parts(cells))

    def one_by_one(self, name: str, cells: Cells) -> Iterator[tuple[str, Kind, Cells, bool]]:
        """Yield the fields that reading the same queries one value at a time would give."""
        for k, row in zip(self._types, self._in_order(self._rows(cells)), strict=True):
            yield name, self._choice, (k,), True
            known = dict(zip(self._forms[k], row, strict=True))
            for column, (low, high) in self._forms[k].items():
                yield column, Scalar(least(low, known), high), (known[column],), False
