"""Plain tables, for reports whose rows must each stay on one line."""

from collections.abc import Iterable, Sequence

from gridproof.core.words import printable

Row = tuple[str, str]  # A label and a text. With no label, the text goes on from the row above.


def row_lines(rows: Iterable[Row]) -> list[str]:
    """Set labelled rows under a headline."""
    return [f"  {label + ':' if label else '':<13}{text}" for label, text in rows]


def table_lines(rows: Sequence[Sequence[str]], right: Sequence[int] = ()) -> list[str]:
    """Align the columns: those in `right` to the right, and the others to the left."""
    from rich.cells import cell_len

    rows = [list(map(_one_line, row)) for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(column: int, cell: str) -> str:
        room = " " * (widths[column] - cell_len(cell))
        return room + cell if column in right else cell + room

    return ["  ".join(padded(*each) for each in enumerate(row)).rstrip() for row in rows]


def _one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")
