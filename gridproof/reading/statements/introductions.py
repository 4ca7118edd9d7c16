"""The names that a statement's prose brings in, in their order, and what it says of counts and ends."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from fractions import Fraction
from typing import NamedTuple

from gridproof.reading.statements import phrases
from gridproof.reading.statements.claims import Force, Said, mentions_in
from gridproof.reading.statements.formulas import (
    MIRRORED,
    Formula,
    Name,
    Number,
    Operation,
    formulas_in,
    names_in,
    offset,
    parse,
    written,
)
from gridproof.reading.statements.phrases import StatedAlphabet
from gridproof.reading.statements.statement import Statement

_COUNT = r"(?<![\w-])(\(?\d*\w+(?:_\{?\w\}?)?(?: ?[-+*^] ?\{?\w+\}?)*\)?)"
_ADJECTIVES = r"(?:(?:space[- ]separated|distinct|different|more|following|subsequent|positive|non-negative|real) )*"
_LINES = re.compile(rf"{_COUNT} {_ADJECTIVES}(?:lines|rows)\b")
_ITEMS = re.compile(rf"{_COUNT} {_ADJECTIVES}(?:integers|numbers|characters|values|letters|strings|words|names)\b")
_LENGTH = re.compile(rf"(?:length|size) {_COUNT}")
_TESTS = re.compile(r"(?i)test ?cases|number of (?:tests|cases|data ?sets)|multiple (?:tests|cases)|\bt tests")
_END = re.compile(
    r"(?i)end[- ]of[- ](?:the )?(?:file|input)|\bEOF\b|terminat|\blast (?:test )?(?:case|line|data ?set) is followed"
    r"|(?:input|list|sequence) ends|should not be processed|series of|(?:several|a number of) (?:lines|(?:test )?cases)"
)


class Mention(NamedTuple):
    """A name that the statement uses for something in the input."""

    name: str
    rank: int | None  # Its place in the order of introduction, or None if it occurs only in formulas.
    is_indexed: bool = False
    is_listed: bool = False  # As in a_1, …, a_n.
    first: int = 1
    is_repeat: bool = False  # The name is brought in again, perhaps for another value.
    is_passing: bool = False  # Nothing shows that the input holds it.
    is_from_story: bool = False  # No rule about the input has it.


class Introductions(NamedTuple):
    """What a statement says that helps to choose a layout, and to name its slots."""

    mentions: list[Mention]
    lines: set[str]  # Counts of lines, such as "n - 1".
    items: set[str]  # Counts of numbers or of characters.
    widths: set[int]  # Widths of lines, as in "three integers".
    counters: set[str]  # The names in either.
    has_tests: bool
    tests: str  # The name of their number.
    has_end: bool  # The input goes on to a sentinel, or to the end of the file.
    limits: dict[str, list[tuple[str, str, Number]]]  # For a name: "", "abs" or "len", a relation, and a constant.
    ties: dict[tuple[str, str], int]  # The first is at most the second plus so much.
    symbols: dict[str, list[str]]

    def is_numeric(self, name: str) -> bool | None:
        """Return whether the statement treats a name as a number, or None if that does not show."""
        limits = self.limits.get(name, ())
        measures = {measure for measure, _, _ in limits}
        if "" in measures:
            return True
        if not measures and name not in self.symbols:
            return None
        # Bars with a positive lower bound mean a length.
        has_least = any(measure == "abs" and sign[0] == ">" and least > 0 for measure, sign, least in limits)
        if "len" in measures or has_least or name.lower() == "s" or any(self.symbols.get(name, ())):
            return False
        return True if measures else None


def key_of(name: Name, own_names: Collection[str] = ()) -> str:
    """Return the key for a name. That of a_i is `a`, but x_1 and d_s are their own if they are among `own_names`."""
    whole = f"{name.stem}_{written(name.indices[0], lambda each: each.stem)}" if name.indices else name.stem
    return whole if whole in own_names else name.stem


def introductions_in(statement: Statement) -> Introductions:
    """Gather what a statement says of names, counts and tests."""
    text = " ".join(statement.description)
    mentions = list(_introduced(statement))
    comparisons = [
        fact.content for claim in statement.claims for fact in claim.facts if fact.binding or claim.force == Force.STORY
    ]
    own = {each.name for each in mentions}
    stems = {each.name.split("_")[0] for each in mentions}
    rules = [fact.content for claim in statement.claims if claim.force != Force.STORY for fact in claim.facts]
    ruled = {name.stem for rule in rules if isinstance(rule, Operation) for name in names_in(rule)}
    limits = defaultdict(list)
    ties = {}
    symbols = defaultdict(list)
    for content in comparisons:
        if isinstance(content, Said):
            names = [each for each in content.subjects[0] if isinstance(each, Name)] if content.subjects else []
            if isinstance(content.argument, StatedAlphabet):
                for name in _words_among(names, content.argument):
                    symbols[key_of(name, own)].append(content.argument.symbols)
        else:
            names = list(names_in(content))
            for measure, name, sign, other in _sides(content):
                base, added = offset(other)
                if isinstance(other, int | Fraction):
                    limits[key_of(name, own)].append((measure, sign, other))
                elif isinstance(base, Name) and sign in ("<", "<=") and not measure:
                    ties[key_of(name, own), key_of(base, own)] = added - 1 if sign == "<" else added
        for name in names:
            is_product = len(name.stem) > 1 and set(name.stem) <= stems
            is_phrase = name in phrases.STAND_INS.values() or " " in name.stem
            if name.stem not in stems and not is_product and not is_phrase:
                stems.add(name.stem)
                mentions.append(Mention(name.stem, None, bool(name.indices), is_from_story=name.stem not in ruled))
    lines = _counts(_LINES, text, stems) - set("1234")
    items = _counts(_ITEMS, text, stems) | _counts(_LENGTH, text, stems)
    items |= {count for sentence in statement.description for count in _list_lengths(sentence, stems)}
    widths = {int(each) for each in items if each.isdecimal()}
    counters = {word for count in lines | items for word in re.findall(r"[A-Za-z]\w*", count)}
    about_tests = next(
        (each for each in statement.description if _TESTS.search(each) and any(mentions_in(each, stems))), ""
    )
    tests = next((key_of(name) for _, each in mentions_in(about_tests, stems) for name in names_in(each)), "")
    if not mentions or mentions[0].name != tests or _END.search(text):
        tests = ""
    has_tests = bool(_TESTS.search(f"{text} {' '.join(claim.text for claim in statement.claims)}"))
    return Introductions(
        mentions, lines, items, widths, counters, has_tests, tests, bool(_END.search(text)), limits, ties, symbols
    )


def _words_among(names: list[Name], alphabet: StatedAlphabet) -> list[Name]:
    """Return the names that an alphabet shows to be words. A list of numbers shows that only of a lone s or t."""
    if not alphabet.options or not all(map(_is_number, alphabet.options)):
        return names
    if names and not names[0].indices and len(alphabet.options) > 1 and names[0].stem in "sStT":
        return names[:1]
    return []


def _is_number(word: str) -> bool:
    return word.lstrip("-").isdecimal()


def _sides(comparison: Operation) -> Iterator[tuple[str, Name, str, Formula]]:
    """Yield each side that is one name: how it is measured, the name, its relation to the other side, and that side."""
    if comparison.operator not in MIRRORED:
        return
    left, right = comparison.arguments
    for own, sign, other in ((left, comparison.operator, right), (right, MIRRORED[comparison.operator], left)):
        match own:
            case Name() if len(own.indices) == 1 or all(isinstance(each, Name) for each in own.indices):
                yield "", own, sign, other
            case Operation(("abs" | "len") as measure, (Name() as name,)):
                yield measure, name, sign, other


def _introduced(statement: Statement) -> Iterator[Mention]:
    """Yield the names that the format block and then the prose bring in, in order."""
    seen: set[str] = set()
    block = statement.blocks[0] if statement.blocks else ()
    for line in block:
        for stem, index in re.findall(r"(?<![\w{,-])([A-Za-z]+)(_?)", re.sub(r"\{.*?\}", "", line)):
            if stem not in seen:
                yield Mention(stem, len(seen), bool(index), "…" in line)
                seen.add(stem)
    for sentence in statement.description:
        text = sentence
        for span in formulas_in(sentence, statement.names):
            text = text[: span.start] + "#" * (span.end - span.start) + text[span.end :]
        text = re.sub(r'\((?![^()]*#)[^()]*[a-z]{3}[^()]*\)|"[^"]*"', lambda aside: " " * len(aside[0]), text)
        lists = {
            match[1]: int(match[2]) for match in re.finditer(r"\b([A-Za-z]+)_?\{?(?:\w,)?(\d)\}?[^.(]{0,30}…", text)
        }
        for match, formula in mentions_in(re.sub(r"(?<=…)[, ]*\w[\w{},-]*", "", text), statement.names | set(lists)):
            name = next(names_in(formula))
            is_own = name.indices[:1] not in [(), *((Name(letter),) for letter in "ijk")] and name.stem not in lists
            key = f"{name.stem}_{written(name.indices[0], lambda each: each.stem)}" if is_own else name.stem
            before, after = match.string[: match.start()], match.string[match.end() :]
            follows_noun = re.search(
                r"\b(?:integers?|numbers?|strings?) (?:(?!of )(?:\S{1,4}|\w_\{\w\}),? (?:and )?)*$", before
            )
            is_brought_in = follows_noun or after.startswith(" (#")  # Each formula was replaced by # signs.
            is_known = name.stem in statement.names or name.stem in lists or is_brought_in
            is_item = is_own and ((name.stem in seen and not is_brought_in) or len(name.indices) > 1)
            is_limited = is_brought_in and (name.stem in statement.names or after.startswith(" (#"))
            is_known = is_known and (len(name.stem) < 3 or is_limited or bool(name.indices))
            if is_known and not is_item and (key not in seen or (is_brought_in and key not in lists)):
                yield Mention(
                    key,
                    rank=len(seen),
                    is_indexed=bool(name.indices) and not is_own,
                    is_listed=key in lists,
                    first=min(lists.get(key, 1), 2),
                    is_repeat=key in seen,
                    is_passing=not (is_brought_in or key in lists),
                )
                seen.add(key)


def _written_count(text: str, stems: Collection[str]) -> str:
    """Return a count as `Count.written` would write it, or "" if it is not a formula in these names."""
    formula = phrases.NUMERALS.get(text) or parse(text)
    is_known = formula is not None and all(name.stem in stems for name in names_in(formula))
    return written(formula, lambda name: name.stem).replace("/", "//") if formula and is_known else ""


def _counts(pattern: re.Pattern[str], text: str, stems: Collection[str]) -> set[str]:
    counts = {_written_count(match[1], stems) for match in pattern.finditer(text)}
    return counts - {""}


def _list_lengths(sentence: str, stems: Collection[str]) -> Iterator[str]:
    """Yield the length of each list such as a_1, …, a_n."""
    for match in re.finditer(r"(\d)\}?[^.(]{0,30}…[, ]*[A-Za-z]_?(\{[^{}]*\}|\w)", sentence):
        if count := _written_count(f"{match[2].split(',')[-1].strip('{}')} + 1 - {match[1]}", stems):
            yield count
