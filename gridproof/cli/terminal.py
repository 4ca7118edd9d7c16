"""Results to standard output, and progress to standard error if that is a terminal."""

import json
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from types import TracebackType
from typing import TextIO

from rich.console import Console, RenderableType
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn
from rich.text import Text

from gridproof.core.words import printable

_PIPED_WIDTH = 120
_HIGHLIGHTS = {
    r"\[[^\s\]]{1,6}\]": "bold reverse",
    r"^(WA|RE|TLE|MLE|OLE|Infeasible|FAILED)\b.*": "bold red",
    r"^(No counterexample|No disagreement|Feasible|All \d+ obligations).*": "bold green",
    r"^(Undecided|Interrupted).*": "bold yellow",
}


def _console() -> Console:
    width = None if sys.stdout.isatty() else _PIPED_WIDTH
    return Console(markup=False, highlight=False, emoji=False, width=width)


def width() -> int:
    return _console().width


def say(lines: Iterable[str]) -> None:
    console = _console()
    if not console.is_terminal:
        _print("\n".join(map(printable, lines)))
        return
    with console.capture() as captured:
        for line in lines:
            text = Text(printable(line))
            for pattern, style in _HIGHLIGHTS.items():
                text.highlight_regex(pattern, style)
            console.print(text, soft_wrap=True)
    _print(captured.get().removesuffix("\n"))


def show(table: RenderableType) -> None:
    console = _console()
    with console.capture() as captured:
        console.print(table)
    _print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def say_json(value: object) -> None:
    _print(json.dumps(value))


def warn(message: str) -> None:
    _print(f"gridproof: {printable(message)}", sys.stderr)


def _print(text: str, stream: TextIO | None = None) -> None:
    """Print, unless the reader has gone, as `head` does. The work then goes on, so that what it finds is saved."""
    try:
        print(text, file=stream, flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), (stream or sys.stdout).fileno())


def write_file(path: str, content: bytes) -> None:
    """A figure or a table. The verdict stands even if it cannot be written after all."""
    try:
        Path(path).write_bytes(content)
    except OSError as error:
        warn(f"cannot write {path}: {error.strerror}")


class ProgressBar:
    """A progress bar on standard error. It has no thread of its own, because workers are forked while it shows."""

    def __init__(self) -> None:
        self._progress = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TimeElapsedColumn(),
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
            disable=not sys.stderr.isatty(),
        )
        self._task = self._progress.add_task("", total=1)

    def update(self, description: str, fraction: float) -> None:
        if not self._progress.disable:
            self._progress.update(self._task, description=printable(description), completed=min(fraction, 0.999))
            self._progress.start()
            self._progress.refresh()

    def hide(self) -> None:
        if not self._progress.disable:
            self._progress.stop()

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, kind: type[BaseException] | None, error: object, trace: TracebackType | None) -> None:
        self.hide()
