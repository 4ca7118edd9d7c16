"""Printing a task's results on standard output, and its progress on standard error if that is a terminal."""

import json
import os
import re
import shutil
import sys
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING, TextIO

from gridproof.cli.wrapping import wrapped
from gridproof.core.words import printable

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.progress import Progress

_PIPED_WIDTH = 120
_QUIET_SECONDS = 1  # A command that ends sooner shows no bar, and so need not import Rich.
_RED, _GREEN, _YELLOW, _REVERSED, _PLAIN = "\x1b[1;31m", "\x1b[1;32m", "\x1b[1;33m", "\x1b[1;7m", "\x1b[0m"
_HEADLINES = {
    r"(WA|RE|TLE|MLE|OLE|Infeasible|FAILED)\b": _RED,
    r"No counterexample.*, but |Undecided|Interrupted|The programs differ|The program fails": _YELLOW,
    r"No counterexample|No disagreement|Feasible|All \d+ obligations": _GREEN,
}
_MARKED_CELL = r"\[[^\s\]]{1,6}\]"


class Terminal:
    """The `Screen` of the command line. It prints either text or JSON, and never both."""

    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._is_terminal = sys.stdout.isatty()
        self._has_colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        self._opened_at = time.monotonic()
        self._bar: Progress | None = None

    @property
    def width(self) -> int:
        return shutil.get_terminal_size().columns if self._is_terminal else _PIPED_WIDTH

    def say(self, lines: Iterable[str]) -> None:
        lines = [printable(line) for line in lines]
        if lines and not self._as_json:
            self._print("\n".join(map(self._styled, lines) if self._is_terminal else lines))

    def _styled(self, line: str) -> str:
        text = wrapped(line, self.width)
        if not self._has_colour:
            return text
        for pattern, colour in _HEADLINES.items():
            if re.match(pattern, line):
                return colour + text + _PLAIN
        return re.sub(_MARKED_CELL, lambda cell: _REVERSED + cell[0] + _PLAIN, text)

    def show(self, table: "RenderableType") -> None:
        from rich.console import Console

        if self._as_json:
            return
        console = Console(markup=False, highlight=False, emoji=False, width=self.width)
        with console.capture() as captured:
            console.print(table)
        self._print("\n".join(line.rstrip() for line in captured.get().splitlines()))

    def say_json(self, value: object) -> None:
        if self._as_json:
            self._print(json.dumps(value))

    def warn(self, message: str) -> None:
        line = f"gridproof: {printable(message)}"
        self._print(wrapped(line, self.width) if sys.stderr.isatty() else line, sys.stderr)

    def progress(self, description: str, fraction: float) -> None:
        if not sys.stderr.isatty() or time.monotonic() < self._opened_at + _QUIET_SECONDS:
            return
        if self._bar is None:
            self._bar = _new_bar()
        # A full bar would stop its clock.
        self._bar.update(self._bar.task_ids[0], description=printable(description), completed=min(fraction, 0.999))
        self._bar.start()
        self._bar.refresh()

    def close(self) -> None:
        """Take the progress bar off the screen."""
        if self._bar:
            self._bar.stop()
            self._bar = None

    def _print(self, text: str, stream: TextIO | None = None) -> None:
        """Print, unless the reader has gone, as `head` does. The work goes on, so that what it finds is saved."""
        self.close()
        try:
            print(text, file=stream, flush=True)
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), (stream or sys.stdout).fileno())


def _new_bar() -> "Progress":
    """Make a progress bar with no thread of its own, because workers are forked while it shows."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    bar = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TimeElapsedColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task("", total=1)
    return bar
