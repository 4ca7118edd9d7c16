"""Small pieces of wording."""

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[object], last: str = "and") -> str:
    words = list(map(str, items))
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def printable(text: str) -> str:
    """`text` with control characters escaped, so that none can drive a terminal or break a picture."""
    return "".join(char if char.isprintable() or char == "\n" else ascii(char)[1:-1] for char in text.expandtabs(4))


def indented(text: str, most_lines: int = 30, width: int = 100) -> list[str]:
    """The beginning of an input or an output, to be shown under a heading."""
    lines = text.rstrip("\n").split("\n", most_lines)
    shown = [f"  {line[:width]} …" if line[width:] else f"  {line}" for line in lines[:most_lines]]
    if lines[most_lines:]:
        shown.append(f"  … and {counted(len(lines[-1].splitlines()), 'more line')}")
    return shown
