"""Kinds for text: a string over an alphabet, and a choice among a few words."""

from collections.abc import Callable, Sequence

from gridproof.core.words import listed
from gridproof.inputs.kinds import sequences
from gridproof.inputs.kinds.kind import Cells, Flaw, Kind, Recorded, Scanner
from gridproof.inputs.kinds.numbers import Length
from gridproof.inputs.style import Style, between

# The hard cases of a choice that is made again and again, such as the type of a query. Each gives the next option.
_MIXES: dict[str, Callable[[Style], int]] = {
    "random": lambda style: int(style.rng.random() * 5040),
    "all-highest": lambda style: int(style.rng.random() * 5040),
    "types-in-turn": lambda style: style.choices - 1,
    "mostly-the-first-type": lambda style: 0 if style.choices % 50 else style.choices // 50,
    "mostly-the-last-type": lambda style: -1 if style.choices % 50 else style.choices // 50,
}


class Symbolic(Kind):
    """A kind that is written in symbols. A cell is a symbol's place in the alphabet."""

    def _set(self, symbols: str) -> None:
        if (
            not isinstance(symbols, str)
            or not 0 < len(set(symbols)) == len(symbols) <= 256
            or not symbols.isprintable()
        ):
            raise ValueError("the symbols must be a string of up to 256 different characters")
        self.symbols, self.bounds = symbols, ((0, len(symbols) - 1),)

    def _cells(self, text: str) -> Cells:
        """Return the cells of this text, in which a letter may have the wrong case. Raises Flaw."""
        symbols = self.symbols
        if not set(text) <= set(symbols):
            text = text.translate(
                {ord(s.swapcase()): s for s in symbols if s.swapcase() not in symbols and s.isascii()}
            )
            if unknown := set(text) - set(symbols):
                index = min(map(text.index, unknown))
                raise Flaw(index, f"is {text[index]!r}, but must be one of {symbols}")
        return tuple(text.translate({ord(symbol): k for k, symbol in enumerate(symbols)}).encode("latin-1"))

    def _string(self, cells: Cells) -> str:
        return bytes(cells).decode("latin-1").translate(self.symbols)


class String(Symbolic):
    """One word of a given length."""

    def __init__(self, length: int, symbols: str) -> None:
        self.shape, self.count, self.size = (length,), length, length
        self._set(symbols)

    def draw(self, style: Style) -> Cells:
        if not self.count:
            return ()
        # A long alphabet mostly gives strings in which nothing repeats.
        bounds = self.bounds[0] if len(self.symbols) <= 4 and not style.plain else style.window(self.bounds[0])
        return tuple(style.pattern(sequences.PATTERNS, self.count)(style.rng, self.count, *bounds))

    def scan(self, scanner: Scanner) -> Cells:
        word = scanner.take(1)[0] if self.count else ""
        if len(word) != self.count:
            raise Flaw(None, f"has {len(word):,} characters, but must have {self.count:,}")
        return self._cells(word)

    def value(self, cells: Cells) -> str:
        return self._string(cells)

    def text(self, cells: Cells) -> str:
        return self._string(cells)


class LineLength(Length):
    """The length of the line that follows."""

    def scan(self, scanner: Scanner) -> Cells:
        scanner.blamed = scanner.at
        return (len(scanner.rest_of_line()),)


class TextLine(String):
    """A line whose symbols may include the space, though not at either end."""

    whole_lines = True

    def draw(self, style: Style) -> Cells:
        cells = super().draw(style)
        if " " in self.symbols and style.case is None and not style.plain:  # As in text, a word has a few letters.
            cells = tuple(self.symbols.index(" ") if style.rng.random() < 0.2 else cell for cell in cells)
        return self._without_end_spaces(cells)

    def scan(self, scanner: Scanner) -> Cells:
        line = scanner.rest_of_line()
        scanner.take(max(len(line.split()), 1))
        if len(line) != self.count:
            raise Flaw(None, f"has {len(line):,} characters, but must have {self.count:,}")
        return self._cells(line)

    def flaw(self, cells: Cells) -> Flaw | None:
        return None if cells == self._without_end_spaces(cells) else Flaw(None, "starts or ends with a space")

    def mended(self, old: Recorded, filler: Callable[[], Cells]) -> Cells:
        return self._without_end_spaces(super().mended(old, filler))

    def _without_end_spaces(self, cells: Cells) -> Cells:
        space, changed = self.symbols.find(" "), list(cells)
        for end in (0, -1):
            if changed[end] == space:
                changed[end] = 1 if space == 0 else 0
        return tuple(changed)


class Choice(Kind):
    """One of a few words or numbers, such as the type of a query. Its cell is the option's place."""

    def __init__(self, options: Sequence[str | int]) -> None:
        self.options, self.words = options, [str(option) for option in options]
        if not self.words or any(word.split() != [word] for word in self.words):
            raise ValueError("a choice needs one or more words or integers")
        self.bounds = ((0, len(options) - 1),)

    def draw(self, style: Style) -> Cells:
        """Pick an option. A test may have a favourite, so that long runs of one type of query occur."""
        style.choices += 1
        if style.case is not None and len(self.words) > 1:
            return (style.pattern(_MIXES, 1)(style) % len(self.words),)
        if style.plain:
            return (0,)
        is_favoured = style.favourite and style.rng.random() < 0.9
        return (style.favourite % len(self.words) if is_favoured else between(style.rng, *self.bounds[0]),)

    def draw_many(self, style: Style, count: int) -> list[int]:
        """Pick so many options. In a hard case, that is quicker than one at a time."""
        if style.case is None:
            return [self.draw(style)[0] for _ in range(count)]
        mix, places = style.pattern(_MIXES, 1), []
        for _ in range(count):
            style.choices += 1
            places.append(mix(style) % len(self.words))
        return places

    def scan(self, scanner: Scanner) -> Cells:
        [word] = scanner.take(1)
        if word not in self.words:
            raise Flaw(None, f"must be {listed(self.words, 'or')}, not {word[:30]!r}")
        return (self.words.index(word),)

    def value(self, cells: Cells) -> str | int:
        return self.options[cells[0]]

    def text(self, cells: Cells) -> str:
        return self.words[cells[0]]
