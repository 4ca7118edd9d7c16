"""A problem file that somebody has drafted from a statement."""

import ast
import re
from contextlib import suppress
from typing import NamedTuple

_BLOCK = re.compile(r"(?ims)^[ \t]*```[ \t]*(?:python3?|py)[ \t]*\r?\n(.*?)^[ \t]*```")


class Draft(NamedTuple):
    """The source of a problem file, the rules that it does not keep, and what it assumes."""

    source: str
    doubts: tuple[str, ...] = ()
    assumed: tuple[str, ...] = ()

    @staticmethod
    def of(source: str) -> "Draft":
        """Return a draft with the DOUBTS and ASSUMED that its source lists. The source is not run."""
        return Draft(source, _sentences(source, "DOUBTS"), _sentences(source, "ASSUMED"))


def source_in(reply: str) -> str | None:
    """Return the last fenced block of Python in a model's reply."""
    return next(reversed(_BLOCK.findall(reply)), None)


def _sentences(source: str, name: str) -> tuple[str, ...]:
    sentences: list[str] = []
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        for statement in ast.parse(source).body:
            match statement:
                case ast.Assign([ast.Name(target)], value) | ast.AnnAssign(ast.Name(target), _, value) if (
                    target == name and value
                ):
                    items = value.elts if isinstance(value, ast.List | ast.Tuple) else [value]
                    sentences += [
                        str(each.value) if isinstance(each, ast.Constant) else ast.unparse(each) for each in items
                    ]
    return tuple(filter(None, sentences))
