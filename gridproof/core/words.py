"""Small helpers for the wording of messages and reports."""

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    """Return "1 test" or "2,000 tests"."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(items: Sequence[object], last: str = "and") -> str:
    """Return "a, b and c"."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def shortened(text: str, length: int) -> str:
    """Cut a text that is longer than `length`, and show that it was cut."""
    return text if len(text) <= length else f"{text[:length]}…"


def error_text(error: BaseException) -> str:
    """Return an error's type and its message, if it has one."""
    return f"{type(error).__name__}: {error}" if str(error) else type(error).__name__


def printable(text: str) -> str:
    """Escape control characters, so that none can drive a terminal or break a picture."""
    return "".join(char if char.isprintable() or char == "\n" else ascii(char)[1:-1] for char in text.expandtabs(4))


def indented(text: str, most_lines: int = 30, width: int = 100) -> list[str]:
    """Return the beginning of an input or an output, as lines to be shown under a heading."""
    lines = text.rstrip("\n").split("\n", most_lines)
    shown = [f"  {line[:width]} …" if len(line) > width else f"  {line}" for line in lines[:most_lines]]
    if len(lines) > most_lines:
        shown.append(f"  … and {counted(len(lines[-1].splitlines()), 'more line')}")
    return shown
