"""What one sentence claims about the input, and whether it restricts the input in some further way.

A fact is taken only from a clause of which every word is understood. Whatever is half understood narrows nothing.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from gridproof.reading.statements import phrases
from gridproof.reading.statements.formulas import (
    Formula,
    Operation,
    Span,
    call,
    formulas_in,
    names_in,
    operators_in,
    parse,
    replaced,
    term_at,
    typical,
    unflattened,
)
from gridproof.reading.statements.phrases import alphabet_in
from gridproof.reading.statements.wordings import worded_in

Subject = tuple[Formula, ...]  # Names that are listed together.
EACH_OTHER = "from each other"  # As in "two different integers u and v".


class Force(IntEnum):
    """How surely a sentence is a rule for the input."""

    STORY = 0  # Only a limit in brackets is taken from it.
    PROSE = 1  # It describes the input, and may restrict it.
    RULE = 2  # Every word of it must be understood.


class Said(NamedTuple):
    """A promise in words."""

    promise: str  # A key of the wordings, or "symbols".
    subjects: tuple[Subject, ...]  # What it may be about, the likeliest first.
    argument: object = True
    denied: bool = False  # As in "not necessarily sorted".
    is_plural: bool = False  # With no subject, it may be about several values.


class Fact(NamedTuple):
    """One comparison or promise that a sentence states."""

    content: Operation | Said
    binding: bool  # If it cannot be applied, that is a doubt.


class SentenceClaim(NamedTuple):
    """A sentence, with the facts that were understood in it."""

    text: str
    force: Force
    facts: list[Fact]
    unread: bool  # It restricts the input beyond its facts.
    hints: Sequence[str] = ()  # Promises that it mentions in passing. It is a doubt unless the guess keeps them anyway.


def claim_in(text: str, force: Force, known: Collection[str]) -> SentenceClaim:
    """Read one sentence. `known` are the names that the statement uses."""
    if phrases.SOME_TESTS.search(text):
        return SentenceClaim(text, force, [], unread=False)
    return _Sentence(text, force, known).claim()


def mentions_in(text: str, known: Collection[str]) -> Iterator[tuple[re.Match[str], Formula]]:
    """Yield the names that stand on their own in the text."""
    for match in phrases.NAME.finditer(text):
        formula = parse(match[0])
        formula = formula and replaced(formula, lambda name: unflattened(name, known))
        name = next(names_in(formula), None) if formula else None
        is_article = match[0] in ("a", "A", "I") and phrases.AFTER_ARTICLE.match(text, match.end())
        if formula and name and not is_article and (name.stem in known or "_" in match[0] or len(match[0]) == 1):
            yield match, formula


class _Clause(NamedTuple):
    """A part of a sentence between two commas or brackets."""

    start: int
    end: int
    group: int  # 0 for the sentence's own words, -1 for its gloss, and for an aside the place of its bracket.


class _Sentence:
    """Reads a sentence in steps. Each blanks out of `rest` what it has understood, and what is left is unread."""

    def __init__(self, text: str, force: Force, known: Collection[str]) -> None:
        self.text = self.rest = text
        self.known = known
        self.found: list[tuple[int, Fact]] = []  # Each with its place in the text.
        self.unparsed: list[int] = []  # The places of formulas that were not understood.
        guarantee = phrases.GUARANTEE.search(text)
        self.force = Force.RULE if guarantee else force
        self.subjects: list[tuple[int, int, Subject]] = []

    def claim(self) -> SentenceClaim:
        if self.force == Force.STORY and (question := phrases.QUESTION.search(self.text)):
            self._blank(question.start(), len(self.text))
        if guarantee := re.search(r"(?i)\b(?:you )?(?:may|can) (?:safely )?assume", self.rest):
            self._blank(*guarantee.span())
        self._formulas()
        self._find_subjects()
        denials = list(self._permissions())
        self._counts_of_symbols()
        self._promises()
        self._relations_in_words()
        self._symbols()
        for start, end, _ in self.subjects:
            self._blank(start, end)
        for match in phrases.HARMLESS.finditer(self.text):
            self._blank(*match.span())
        claim = self._of_story() if self.force == Force.STORY else self._of_whole_clauses()
        return claim._replace(facts=[*claim.facts, *denials])

    def _of_story(self) -> SentenceClaim:
        """Keep the definitions, and the limits in brackets, where USACO has them. What is "given" is only a hint."""
        whole = self._whole(self._clauses())
        facts = []
        for place, (content, _) in self.found:
            if isinstance(content, Operation) and self.text[place] != " ":
                is_aside = any(each.start <= place < each.end and each.group > 0 for each in whole)
                if is_aside or (content.operator == "==" and operators_in(content) & {"len", "list"}):
                    facts.append(Fact(content, False))
        given = re.search(r"(?i)\bgiven\b", self.text)
        hints = self._hints([each for each in self.found if given and each[0] > given.start()])
        return SentenceClaim(self.text, self.force, facts, False, hints)

    def _of_whole_clauses(self) -> SentenceClaim:
        clauses = self._clauses()
        whole = self._whole(clauses)
        kept = [each for each in self.found if any(clause.start <= each[0] < clause.end for clause in whole)]
        dropped = [each for each in self.found if each not in kept]
        only_describes = self.force == Force.PROSE and bool(phrases.DESCRIBES.search(self.text))
        partial = [each for each in clauses if each not in whole]
        if only_describes:
            head = " ".join(self.rest[each.start : each.end] for each in partial if each.group == 0)
            qualifiers = {word.lower() for word in phrases.QUALIFIER.findall(head)} - phrases.FILLER
            is_lost = any(fact.binding and isinstance(fact.content, Operation) for _, fact in dropped)
            unread = is_lost or bool(qualifiers or self.unparsed)
        else:
            unread = any(each.group != -1 for each in partial) or any(fact.binding for _, fact in dropped)
        left = [self.rest[each.start : each.end] for each in (partial if kept else clauses)]
        unread |= any(map(phrases.RESTRICTING.search, left))
        return SentenceClaim(self.text, self.force, [fact for _, fact in kept], unread, self._hints(dropped))

    def _hints(self, found: Sequence[tuple[int, Fact]]) -> list[str]:
        return [fact.content.promise for _, fact in found if isinstance(fact.content, Said)]

    def _clauses(self) -> list[_Clause]:
        """Cut the sentence at the punctuation that no formula or phrase has taken."""
        gloss = next((each.start() for each in phrases.GLOSS.finditer(self.text) if self._is_outer(each)), -1)
        cuts = {0, len(self.rest), *(mark.end() for mark in re.finditer(r"[(),;:，；]", self.rest))}  # noqa: RUF001
        if gloss >= 0:
            cuts.add(gloss + 1 if self.text[gloss] in "),:" else gloss)
        clauses = []
        brackets: list[int] = []
        for start, end in pairwise(sorted(cuts)):
            clauses.append(_Clause(start, end, brackets[-1] if brackets else -1 if 0 <= gloss <= start else 0))
            if self.rest[end - 1] == "(":
                brackets.append(end)
            elif self.rest[end - 1] == ")" and brackets:
                brackets.pop()
        return clauses

    def _is_outer(self, match: re.Match[str]) -> bool:
        """Tell whether a match is outside all brackets, formulas and phrases."""
        before = self.rest[: match.start() + 1]
        return bool(self.rest[match.start() : match.end()].strip()) and before.count("(") <= before.count(")")

    def _whole(self, clauses: Sequence[_Clause]) -> list[_Clause]:
        """Return the clauses that are understood in full, and that no word beside them may negate or qualify."""
        texts = {clause: self.rest[clause.start : clause.end] for clause in clauses}
        turned = {clause.group for clause, text in texts.items() if phrases.LOGICAL.search(text)}
        has_words = any(fact.binding is False or isinstance(fact.content, Said) for _, fact in self.found)
        if has_words and phrases.HAS_ONE.search(self.rest) and not phrases.DESCRIBES.search(self.text):
            turned.add(0)
        # A leading phrase such as "For the odd days," limits what follows it.
        if re.match(r"(?i)(?:for|in|on|among|during|at)\b", self.text) and not self._is_plain(texts[clauses[0]]):
            turned.add(0)
        return [
            clause
            for clause, text in texts.items()
            if clause.group not in turned
            and self._is_plain(text)
            and not any(clause.start <= place < clause.end for place in self.unparsed)
        ]

    def _is_plain(self, text: str) -> bool:
        words = re.findall(r"[^\W\d_]+|\d+|[^\s\w.,;:()\[\]'\"…，；。-]", text)  # noqa: RUF001
        return all(word.lower() in phrases.FILLER or word in self.known for word in words)

    def _blank(self, start: int, end: int) -> None:
        self.rest = self.rest[:start] + " " * (end - start) + self.rest[end:]

    def _add(self, place: int, content: Operation | Said, binding: bool = True) -> None:
        self.found.append((place, Fact(content, binding)))

    def _formulas(self) -> None:
        """Read the comparisons that are written as formulas."""
        spans = list(formulas_in(self.rest, self.known))
        for span in spans:
            self._blank(span.start, span.end)
            if self._only_ranges_over_indexes(span, spans):
                if word := re.search(r"(?i)\b(?:if|when|whenever|where)\s*$", self.rest[: span.start]):
                    self._blank(*word.span())
            elif span.comparisons is None:
                self.unparsed.append(span.start)
            else:
                # An equation in passing, as in "if t = 1", picks a case and limits nothing.
                for comparison in span.comparisons:
                    self._add(span.start, comparison, self.force == Force.RULE or comparison.operator != "==")

    def _only_ranges_over_indexes(self, span: Span, spans: Sequence[Span]) -> bool:
        """Return whether a formula only gives the range of an index, as `(1 <= i <= n)` does after a rule for a_i."""
        names = [name for each in span.comparisons or () for name in names_in(each)]
        letters = {name.stem for name in names if name.stem in "ijk"}
        others = self.text[: span.start] + self.text[span.end :]
        is_index = any(
            re.search(rf"[\[{{][^\[\]{{}}]*\b{letter}\b[^\[\]{{}}]*[\]}}]|_{letter}|\b[a-zA-Z]{letter}\b", others)
            for letter in letters
        )
        ordinal = any(re.search(rf"\b{letter}-?th\b|(?:each|all|every) {letter}\b", others) for letter in letters)
        is_value = any(
            re.search(rf"(?:integers?|numbers?|and|,) {letter}\b(?!-?th)[^()]*$", self.text[: span.start])
            for letter in letters
        )
        return bool(names) and (is_index or ordinal) and not is_value and not any(name.indices for name in names)

    def _find_subjects(self) -> None:
        """Find the names, and phrases such as "the length of s", that the sentence may be about."""
        for pattern, template in phrases.SUBJECTS:
            for match in re.finditer(f"(?i){pattern}", self.rest):
                inner = term_at(self.rest, match.end()) if "{}" in template else ""
                if (subject := self._subject(template, inner)) and not self._in_subject(match.start()):
                    self.subjects.append((match.start(), match.end() + len(inner), subject))
        for match, formula in mentions_in(self.rest, self.known):
            if self._in_subject(match.start()):
                continue
            start, end, listed = self.subjects[-1] if self.subjects else (0, -1, ())
            if 0 <= end <= match.start() and re.fullmatch(r"(?:,? ?…)?,? ?(?:and )?", self.text[end : match.start()]):
                is_whole_list = "…" in self.rest[end : match.start()]
                self.subjects[-1] = start, match.end(), (typical(listed),) if is_whole_list else (*listed, formula)
            else:
                self.subjects.append((*match.span(), (formula,)))
        self.subjects.sort(key=lambda each: each[0])

    def _subject(self, template: str, inner: str) -> Subject:
        if "{}" not in template:
            return (self._stand_in(template),)
        formula = parse(template.format(inner))
        if formula:
            formula = replaced(formula, lambda name: unflattened(name, self.known))
        if not formula or inner.lower() in phrases.FILLER - {"a", *self.known}:
            return ()
        names = list(names_in(formula))
        is_known = names and all(name.stem in self.known or len(name.stem) < 3 for name in names)
        return (formula,) if is_known else ()

    def _stand_in(self, name: str) -> Formula:
        return phrases.STAND_INS["lengths" if name == "length" and phrases.PLURAL.search(self.text) else name]

    def _in_subject(self, place: int) -> bool:
        return any(start <= place < end for start, end, _ in self.subjects)

    def _around(self, match: re.Match[str]) -> tuple[Subject, ...]:
        """Return the subjects of a phrase, the likeliest first.

        That is a name right after it, then those before it from the nearest, then the later ones.
        """
        before = [subject for _, end, subject in reversed(self.subjects) if end <= match.end()]
        after = [(start, subject) for start, _, subject in self.subjects if start >= match.end()]
        is_adjective = after and phrases.NOUNS.fullmatch(self.text, match.end(), after[0][0])
        later = [subject for _, subject in after]
        return (*later[:1], *before) if is_adjective else (*before, *later)

    def _permissions(self) -> Iterator[Fact]:
        """Read what may happen. That is no restriction, and it overrides what the samples happen to show."""
        for permission in phrases.PERMISSION.finditer(self.rest):
            said = self.text[permission.start() : permission.end()].partition(" ")[2]
            if not phrases.NO_PERMISSION.search(re.sub(r"^not ", "", said) if "assume" in said else said):
                for key, _ in worded_in(f"{permission[0]} no {permission[0].rpartition(' contain ')[2]}"):
                    yield Fact(Said(key, self._around(permission), denied=True), False)
                # It is not all blanked, since what comes before it may hang on it.
                is_all = not any(place < permission.start() for place, _ in self.found) and "," not in self.text
                self._blank(0 if is_all else permission.start(), permission.end())

    def _counts_of_symbols(self) -> None:
        """Read phrases such as "exactly one 'S'"."""
        for match in phrases.OCCURRENCE.finditer(self.rest):
            symbols = "".join(re.findall(r"""['"](.)['"]""", match[0]) or re.findall(r"\b[A-Z01]\b", match[0]))
            self._add(match.start(), Said("contains" if "least" in match[0] else "once", self._around(match), symbols))
            self._blank(*match.span())

    def _relations_in_words(self) -> None:
        """Read phrases such as "positive", "between 1 and n" and "at most 100"."""
        for pattern, relation, number in phrases.SIGNS:
            for match in pattern.finditer(self.rest):
                self._compare(match, match.end(), [(relation, number)], is_adjective=True)
        for match in phrases.FITS.finditer(self.rest):
            bits = int(match[1])
            least, most = (0, 2**bits - 1) if "unsigned" in match[0] else (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1)
            self._compare(match, match.end(), [(">=", least), ("<=", most)])
        for match in phrases.BETWEEN.finditer(self.rest):
            low = term_at(self.rest, match.end()).partition("…")[0].rstrip()
            joint = re.compile(r" (?:and|to|through) | ?… ?").match(self.rest, match.end() + len(low))
            high = term_at(self.rest, joint.end()) if joint else ""
            ends = self._bound(low), self._bound(high)
            if isinstance(ends[0], Operation) and ends[0].operator == "list" and len(ends[0].arguments) == 2:
                self._compare(match, match.end() + len(low), list(zip((">=", "<="), ends[0].arguments, strict=True)))
            elif joint and ends[0] is not None and ends[1] is not None:
                self._compare(match, joint.end() + len(high), [(">=", ends[0]), ("<=", ends[1])])
        found = [(match, sign) for pattern, sign in phrases.RELATIONS for match in re.finditer(pattern, self.rest)]
        for match, relation in sorted(found, key=lambda each: each[0].start()):
            term = term_at(self.rest, match.end())
            if (bound := self._bound(term)) is not None and self.rest[match.start()] != " ":
                self._compare(match, match.end() + len(term), [(relation, bound)])

    def _bound(self, term: str) -> Formula | None:
        formula = phrases.NUMERALS.get(term) or parse(term)
        names = names_in(formula) if formula is not None else ()
        return formula if all(name.stem in self.known for name in names) else None

    def _compare(
        self, match: re.Match[str], end: int, sides: Sequence[tuple[str, Formula]], is_adjective: bool = False
    ) -> None:
        """Add the comparisons that a phrase makes.

        Their subject is what is counted after the bound, or else what stands last before the phrase.
        """
        units = ((pattern.match(self.rest, end), each) for pattern, each in phrases.UNITS)
        unit, counted = next((each for each in units if each[0]), (None, ""))
        before = [each for each in self.subjects if each[1] <= match.start()]
        gap = self.rest[before[-1][1] : match.start()] if before else ""
        after = [each for each in self.subjects if each[1] > match.end()]
        subject: Subject = ()
        if is_adjective and after and (after[0][0] < end or phrases.NOUNS.fullmatch(self.text, end, after[0][0])):
            subject = after[0][2]
        elif is_adjective and not re.search(r"\b(?:is|are|be|and)(?: an?| all)? +$", self.text[: match.start()]):
            subject = (phrases.UNNAMED,)
        elif unit:
            subject = (self._stand_in(counted),)
            self.subjects.append((end, unit.end(), subject))
        elif before and self._is_plain(phrases.HARMLESS.sub("", gap)):
            subject = before[-1][2]
        over_tests = phrases.OVER_TESTS.search(self.text)
        if subject and (in_size := phrases.IN_SIZE.match(self.rest, end)):
            subject, end = tuple(Operation("abs", (term,)) for term in subject), in_size.end()
        for term in subject:
            if over_tests and isinstance(term, Operation) and term.operator == "sum":
                term = Operation("total", term.arguments)
                self._blank(*over_tests.span())
            for relation, bound in sides:
                self._add(
                    match.start(), _comparison(term, relation, bound), not is_adjective or self.force == Force.RULE
                )
        if subject:
            self._blank(match.start(), end)

    def _promises(self) -> None:
        """Read phrases such as "distinct" and "connected"."""
        for key, match in worded_in(self.rest):
            is_harmless = re.search(r"(?i)number of $", self.text[: match.start()])
            if not is_harmless:
                self._said("simple" if key == "plain_graph" else key, match)
                self._blank(*match.span())

    def _said(self, key: str, match: re.Match[str]) -> None:
        """Add the promise that a phrase makes."""
        subjects = self._around(match)
        words = match[0].lower()
        argument: object = 0 if key == "diagonal" else True
        if key == "order":
            falls = bool(re.search("decreasing|descending", words)) != ("non" in words)
            if words != "sorted":  # That word alone allows either direction.
                argument = "descending" if falls else "ascending"
            if "strictly" in words:
                self._add(match.start(), Said("distinct", subjects))
        elif key == "distinct" and re.search(r"\b(?:two|three) $", self.text[: match.start()]):
            argument = EACH_OTHER
        elif key == "distinct" and any(_is_promise(fact, "neighbours_differ") for _, fact in self.found):
            return  # It is the end of "adjacent items of a are distinct".
        self._add(match.start(), Said(key, subjects, argument, is_plural=bool(phrases.PLURAL.search(self.text))))

    def _symbols(self) -> None:
        """Read which symbols a word may have. They are all in one fact, so no unread word may stand among them."""
        if not (alphabet := alphabet_in(self.rest, set(self.known))):
            return
        start, end = min(alphabet.spans)[0], max(end for _, end in alphabet.spans)
        subjects = tuple(subject for place, _, subject in self.subjects if place < max(alphabet.spans)[0])
        later = tuple(subject for _, _, subject in self.subjects if subject not in subjects)
        is_plural = bool(phrases.PLURAL.search(self.text))
        said = Said("symbols", subjects[::-1] + later, alphabet, is_plural=is_plural)
        self._add(start, said, binding=self.force == Force.RULE)
        for span in alphabet.spans:
            self._blank(*span)
        between = re.sub(r"\b(?:or|and/or|to)\b|\([a-z ]*\)", "", self.rest[start:end])
        if self._is_plain(between):
            either = re.search(r"\b(?:either|one of|(?:equal to|equals)(?: either)?) +$", self.rest[:start])
            self._blank(either.start() if either else start, end)
        else:
            self.unparsed.append(start)


def _is_promise(fact: Fact, key: str) -> bool:
    return isinstance(fact.content, Said) and fact.content.promise == key


def _comparison(term: Formula, relation: str, bound: Formula) -> Operation:
    """Return what it means that a term stands in a relation to a bound. With % it is a multiple, and with"""
    """| a divisor."""
    if relation in ("%", "|"):
        return Operation("==", (call("%", term, bound) if relation == "%" else call("%", bound, term), 0))
    return Operation(relation, (term, bound))
