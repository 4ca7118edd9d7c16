"""Applying all that a statement claims to a guess, and listing as doubts the claims that could not be applied."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from gridproof.core.words import listed
from gridproof.reading.guessing import graphs, ranges
from gridproof.reading.guessing.adjacency import apply_adjacency
from gridproof.reading.guessing.calls import apply_preconditions
from gridproof.reading.guessing.guess import Guess
from gridproof.reading.guessing.parts import loops, reads
from gridproof.reading.guessing.places import GuessPlaces, spelling, whole
from gridproof.reading.guessing.promiser import Promiser
from gridproof.reading.guessing.rules import Outcome, StatedRules
from gridproof.reading.guessing.subjects import apply_promise
from gridproof.reading.statements import phrases
from gridproof.reading.statements.claims import Force, Said, SentenceClaim
from gridproof.reading.statements.formulas import Name, Operation, names_in, offset
from gridproof.reading.statements.statement import Statement

_GRAPH_WORDS = re.compile(r"(?i)\b(?:graph|edge|tree|vert(?:ex|ice)|node|road|street|connect|link|route|reach)")
_DIRECTED = re.compile(r"(?i)(?<!un)(?<!bi)directed|one-way|unidirectional")
_LONGEST_WORD = 10**9

Stated = tuple[Operation, SentenceClaim, bool]  # A comparison, its sentence, and whether it must be applied.


def apply_statement(guess: Guess, statement: Statement) -> None:
    """Make the guess keep to the statement. A sentence that a sample seems to break was misread, and is a doubt."""
    guess.has_statement = statement.whole
    guess.has_limits = any(claim.facts or claim.unread for claim in statement.claims)
    guess.powers = list(statement.guessed_powers)
    places = GuessPlaces(guess)
    rules = StatedRules(places)
    text = " ".join([statement.story, *statement.description, *statement.sentences])
    is_directed = bool(_DIRECTED.search(text))
    tables = [read for read in reads(guess.parts) if read.columns]
    comparisons = _without_definitions(places, statement)
    former_vertices = {read: graphs.set_aside(read) for read in tables} if comparisons else {}
    failed = _apply_comparisons(rules, comparisons)
    for read, vertices in former_vertices.items():
        is_expected = bool(_GRAPH_WORDS.search(text)) and not any(each.vertices for each in tables)
        graphs.review(read, vertices, is_expected, is_directed)
    unkept = _apply_promises(rules, statement, is_directed)
    Promiser(places, is_stated=False).notice()
    for read in tables:
        graphs.bound_edges(read)
        if is_directed and re.search(r"\broot", text):
            graphs.keep_rooted(read)
    _count_from_zero_alike(guess)
    unkept |= {claim.text for comparison, claim, _ in failed if not _is_about_parents(places, comparison)}
    unkept |= {claim.text for claim in statement.claims if not all(_is_kept(guess, key) for key in claim.hints)}
    guess.doubts += dict.fromkeys(each.text for each in statement.claims if each.unread or each.text in unkept)
    apply_preconditions(guess, statement)
    apply_adjacency(guess, statement)
    unlimited = dict.fromkeys(each.name for each in guess.values if each.is_number and not each.high.is_known)
    if unlimited and statement.whole:
        guess.doubts.append(f"No limit was found for {listed(list(unlimited))}.")


def _without_definitions(places: GuessPlaces, statement: Statement) -> list[Stated]:
    """Enter the statement's definitions in `places`, and return its other comparisons."""
    story = SentenceClaim("", Force.STORY, [], unread=False)
    left = [(fact, claim, binding) for claim in statement.claims for fact, binding in claim.facts]
    stated = [(fact, claim, binding) for fact, claim, binding in left if isinstance(fact, Operation)]
    compared = [{name.stem for name in names_in(fact)} for fact, claim, _ in stated if claim.force]
    limited = {stem for stems in compared if len(stems) == 1 for stem in stems}
    stated = [each for each in stated if each[1].force or each[0].operator == "==" or _is_news(each[0], limited)]
    stated += [(equation, story, False) for equation in _sizes_in_story(places, statement.story)]
    for _ in range(2):  # One definition may use another.
        stated = [each for each in stated if not _define(places, each[0])]
    _define_lone_length(places, [comparison for comparison, _, binding in stated if binding])
    return stated


def _is_news(comparison: Operation, limited: set[str]) -> bool:
    """Tell whether a limit in the story is on a name that has no other. Otherwise it may be about something else."""
    return not {name.stem for name in names_in(comparison)} <= limited


def _apply_comparisons(rules: StatedRules, comparisons: list[Stated]) -> list[Stated]:
    """Apply the comparisons, and return the binding ones that failed.

    Constant limits come first, and those on "all the numbers" last.
    """
    failed: list[Stated] = []

    def lateness(stated: Stated) -> tuple[bool, bool]:
        names = list(names_in(stated[0]))
        return phrases.NUMBERS in names or phrases.UNNAMED in names, len(names) > 1

    misread = {claim.text for comparison, claim, _ in comparisons if _is_no_length(rules.places, comparison)}
    for comparison, claim, binding in sorted(comparisons, key=lateness):
        outcome = Outcome.UNCLEAR if claim.text in misread else _compare(rules, comparison)
        if binding and outcome != Outcome.APPLIED:
            failed.append((comparison, claim, binding))
    rules.ranges.follow_links()
    return failed


def _is_no_length(places: GuessPlaces, comparison: Operation) -> bool:
    """Tell whether |s| is given a limit that no word could reach. It is then the size of a number, as in base 16."""
    match comparison:
        case Operation("<" | "<=", (Operation("abs", (Name() as name,)), int(most))) if most > _LONGEST_WORD:
            return any(place.value.symbols for place in places.named(name)[0])
    return False


def _compare(rules: StatedRules, comparison: Operation) -> Outcome:
    """Apply one comparison. A name may mean several values, as in two types of query, and one that fits is enough."""
    names = list(names_in(comparison))
    if phrases.ANSWER in names:
        match ranges.isolated(comparison, lambda name: name == phrases.ANSWER):
            case ("<" | "<=" | ">" | ">=") as sign, (int() | Fraction()) as bound:
                rules.places.guess.answer_bounds.append((sign, bound))
                return Outcome.APPLIED
        return Outcome.UNCLEAR
    outcomes = [rules.apply(each) for each in rules.places.meanings(comparison) if isinstance(each, Operation)]
    is_needless = {phrases.NUMBERS, phrases.UNNAMED} & set(names) and comparison.arguments[
        1
    ] == 0  # "Positive", where all have ranges.
    return min(outcomes, default=Outcome.APPLIED if is_needless else Outcome.UNCLEAR)


def _apply_promises(rules: StatedRules, statement: Statement, is_directed: bool) -> set[str]:
    """Apply the promises, and return the sentences that failed.

    The surest come first, and a word's symbols before what is said of them.
    """
    promises = [
        (said, claim, binding) for claim in statement.claims for said, binding in claim.facts if isinstance(said, Said)
    ]
    promises.sort(key=lambda each: (-each[1].force, each[0].promise != "symbols"))
    failed = set()
    for said, claim, binding in promises:
        is_kept = apply_promise(rules, said, claim.force, is_directed)
        if binding and not is_kept:
            failed.add(claim.text)
    return failed


def _is_about_parents(places: GuessPlaces, comparison: Operation) -> bool:
    """Return whether a comparison is about an array of parents, which keeps it already by being a tree."""
    about = (place for meaning in places.meanings(comparison) for place in places.places_in(meaning))
    return any("parent_array" in place.value.promises for place in about)


def _count_from_zero_alike(guess: Guess) -> None:
    """Count every position from 0 if the statement counts one so.

    Where some value is stated to be below n, one with no stated limits that the samples keep below n stays there too.
    """
    below = {offset(bound) for value in guess.values for bound in value.high.formulas}
    counts = {base.value for base, added in below if isinstance(base, Name) and added == -1}
    counts |= {
        value for read in reads(guess.parts) if read.vertices and not read.first for value in read.vertices.variables
    }
    for value in guess.values:
        if not value.high.is_known and value.high.tie in counts and value.high.offset == -1:
            value.high.wide_offset = -1
            if not value.low.is_known:
                value.low.wide = 0


# The promises of which any one keeps what a word in passing hints at, where that is not the promise of that name.
_KEPT_BY = {
    "tree": {"connected", "parent_array"},
    "permutation": {"distinct", "permutation_of"},
    "distinct": {"distinct", "no_repeats", "no_loops", "avoiding", "new_word"},
    "simple": {"no_repeats"},
}


def _is_kept(guess: Guess, hint: str) -> bool:
    """Tell whether every input keeps a promise that a sentence mentions, or none could be about the input."""
    every = list(reads(guess.parts))
    if hint == "symbols":
        return all(value.symbols_stated for value in guess.values if not value.is_number)
    if hint == "real":
        return any(value.places for value in guess.values)
    if hint == "tree" and any(read.method in ("parents", "binary_tree") for read in every):
        return True
    if all(read.method in ("int", "decimal") for read in every) and not any(loops(guess.parts)):
        return hint not in ("prime", "even", "odd", "power_of_two", "distinct")
    values = [value for read in every for value in (read.subject, *read.columns)]
    firm = {key for value in values for key, held in value.promises.items() if held.stated or held.firm}
    return bool(firm & _KEPT_BY.get(hint, {hint}))


_SIZES = re.compile(r"\b([a-zA-Z]) ?[x*] ?([a-zA-Z])\b|\b(?:length|size) ([a-zA-Z])\b")
_NEAR = 60  # Characters between a size in the story and the name of its list.


def _define(places: GuessPlaces, equation: Operation) -> bool:
    """Return whether an equation only defines new names, as `n == nums.length` does. If so, add them to `places`."""
    match equation:
        case Operation("==", (Name(_, (_,)) as row, Operation("list", names))):  # As in edges[i] = [u_i, v_i].
            tables = [place for place in places.named(row)[0] if len(place.read.columns) == len(names)]
            for table in tables:
                for name, column in zip(names, table.read.columns, strict=True):
                    if isinstance(name, Name) and not _is_parameter(places, name):
                        places.alias(spelling(name), places.of[column])
            return bool(tables)
        case Operation("=="):
            return _define_number(places, equation)
    return False


def _is_parameter(places: GuessPlaces, name: Name) -> bool:
    return bool(places.guess.signature and name.stem in places.guess.signature.names)


def _define_number(places: GuessPlaces, equation: Operation) -> bool:
    """Define the one unknown name of an equation, if it can be solved for that, and return whether it could."""
    lone = (name for name in names_in(equation) if all(isinstance(each, int) for each in name.indices))
    unknown = {name for name in lone if not places.knows(name) and name.stem.isidentifier()}
    solved = ranges.isolated(equation, unknown.__contains__) if len(unknown) == 1 else None
    meanings = places.meanings(solved[1]) if solved else []
    if len(meanings) != 1 or any(place.dimensions for place in places.places_in(meanings[0])):
        return False
    match meanings[0]:
        case Operation("/", (Name() as length, int(divisor))):  # As in 3n == nums.length.
            Promiser(places).promise(places.of[length.value], "multiple_of", divisor)
    places.definitions[spelling(unknown.pop())] = meanings[0]
    return True


def _sizes_in_story(places: GuessPlaces, story: str) -> Iterator[Operation]:
    """Yield the equations that are implied by "an m x n matrix grid", or by "an array nums of length n"."""
    for match in _SIZES.finditer(story):
        near = re.findall(r"\w+", story[max(match.start() - _NEAR, 0) : match.end() + _NEAR])
        for name in (Name(word) for word in dict.fromkeys(near) if _is_parameter(places, Name(word))):
            if match[3] or any(place.read.dimensions == 2 for place in places.named(name)[0]):
                for depth, letter in enumerate(filter(None, match.groups())):
                    yield Operation("==", (Name(letter), Operation("len", (Name(name.stem, (0,) * depth),))))


def _define_lone_length(places: GuessPlaces, comparisons: Sequence[Operation]) -> None:
    """Define an n that is limited but never defined as the length of the one list or word that has no limit."""
    meant = (meaning for comparison in comparisons for meaning in places.meanings(comparison))
    limited = {place.value for meaning in meant for place in places.places_in(meaning)}
    lengths = [value for value in places.of if value.name.endswith((".length", "|")) and value not in limited]
    unknown = [name.stem for each in comparisons for name in names_in(each) if not places.knows(name)]
    if len(lengths) == 1:
        for letter in {"n", "N"} & set(unknown):
            places.definitions[letter] = whole(lengths[0])
