"""Standard input and output, for a symbolic run."""

from collections.abc import Callable, Iterator
from typing import Any

from gridproof.symbolic.limits import outside_subset
from gridproof.symbolic.strings import Text, bytes_of, pieces_of, spelled, text_of


class Console:
    def __init__(self, given: "str | Text") -> None:
        *lines, last = given.split("\n")
        self._lines = [*(line + "\n" for line in lines), *([last] if last else [])][::-1]
        self._reader: Reader | None = None
        self.stdin, self.stdout, self.stderr = Reader(self), Writer(), Writer()

    def take_line(self, reader: "Reader") -> Any:
        if self._reader not in (None, reader):  # What each of them sees would depend on the size of a buffer.
            raise outside_subset("reading the input in two ways")
        self._reader = reader
        return self._lines.pop() if self._lines else ""

    def input(self, prompt: Any = "", /) -> Any:
        self.stdout.write(spelled(prompt))
        if not (line := self.stdin.readline()):
            raise EOFError("EOF when reading a line")
        return line.rstrip("\n")

    def print(self, *values: Any, sep: Any = None, end: Any = None, file: Any = None, flush: Any = False) -> None:
        line = Text(pieces_of(" " if sep is None else sep)).join(map(spelled, values))
        (file or self.stdout).write(line + ("\n" if end is None else end))

    def open(self, file: Any, mode: str = "r") -> "Reader":
        if type(file) is not int or file != 0 or mode not in ("r", "rb"):
            raise outside_subset("opening a file")
        return Reader(self, bytes_of) if mode == "rb" else Reader(self)


class Reader:
    def __init__(self, console: Console, convert: Callable[[Any], Any] | None = None) -> None:
        self._console, self._convert = console, convert or spelled
        if not convert:
            self.buffer = Reader(console, bytes_of)

    def _lines(self) -> Iterator[Any]:
        while line := self._console.take_line(self):
            yield line

    def readline(self) -> Any:
        return self._convert(self._console.take_line(self))

    def read(self) -> Any:
        return self._convert(Text(()).join(self._lines()))

    def readlines(self) -> list[Any]:
        return list(self)

    def __iter__(self) -> "Reader":
        return self

    def __next__(self) -> Any:
        if not (line := self.readline()):
            raise StopIteration
        return line


class _Length:
    """What `write` returns. Working it out would take a path for each number of digits."""

    def _refuse(self, *_: object) -> Any:
        raise outside_subset("using the result of `write`")

    __bool__ = __eq__ = __repr__ = _refuse


class Writer:
    def __init__(self) -> None:
        self._pieces: list[Any] = []

    def write(self, text: Any, /) -> _Length:
        self._pieces += pieces_of(text)
        return _Length()

    def writelines(self, lines: Any, /) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        """Nothing is held back."""


def output_of(console: Console) -> Any:
    return text_of(console.stdout._pieces)
