"""Applying stated limits to a guess. A statement's names are matched to the values that can be meant."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gridproof.core.errors import InputError
from gridproof.inputs.guessing.constraints import Fact, Name, Unclear, facts_in, tidied
from gridproof.inputs.guessing.guess import Guess
from gridproof.inputs.guessing.parts import Read, reads
from gridproof.inputs.guessing.values import Value

_SIZE_NAMES = {"n", "m", "q", "h", "w"}
_AFTER_RANGES = ("tie", "pairs")
_BEAM = 100
_MOST_CHARACTERS = 20_000
Meanings = Mapping[str, Sequence[Value]]


class Applied(NamedTuple):
    unclear: list[str]  # Lines that were not understood, or that fit nothing in the samples.
    partly: list[str]  # Lines of which something was used, but not all.
    powers: list[str]  # Such as "104 as 10^4".


def apply_limits(guess: Guess, text: str) -> Applied:
    if len(text) > _MOST_CHARACTERS:
        raise InputError(f"the limits are longer than {_MOST_CHARACTERS:,} characters; paste only the constraints")
    lines, powers = dict[str, list[Fact] | None](), list[str]()
    for line in filter(None, map(str.strip, text.splitlines())):
        tidy, lost = tidied(line)
        try:
            lines[line] = facts_in(tidy)
            powers += lost
        except Unclear:
            lines[line] = None
    meanings = _meanings(guess, [fact for facts in lines.values() for fact in facts or ()])
    ranges_first = sorted(
        (fact for facts in lines.values() for fact in facts or ()), key=lambda fact: fact.what in _AFTER_RANGES
    )
    failed = [fact for fact in ranges_first if not _apply(guess, fact, meanings)]
    for name, values in meanings.items():
        if values[0] is not guess.tests and not values[0].name and name.isidentifier() and name.isascii():
            values[0].name = name
    unclear = [line for line, facts in lines.items() if all(fact in failed for fact in facts or ())]
    guess.unread = [line for line, facts in lines.items() if facts is None or any(fact in failed for fact in facts)]
    return Applied(unclear, [line for line in guess.unread if line not in unclear], list(dict.fromkeys(powers)))


def state_size(guess: Guess, largest: tuple[int, int]) -> None:
    """The first size, and the others."""
    for number, value in enumerate(value for value in guess.values if value.is_size):
        if not (value.high.stated and value.high.wide < largest[number > 0]):
            _state_high(value, largest[number > 0], "--max-size")


def state_value(guess: Guess, most: int) -> None:
    """Flags, positions and what the limits gave are left as they are."""
    for value in guess.values:
        is_code = value.high.seen == value.high.wide <= 3
        if value.is_number and not (
            value.is_size or is_code or value.high.stated or (value.high.tie and value.high.tie.is_size and value.alone)
        ):
            _state_high(value, most, "--max-value")
            if value.low.seen < 0 and not value.low.stated:
                value.state(min(-most, value.low.seen), None)


def _state_high(value: Value, most: int, flag: str) -> None:
    if value.words and max(map(float, value.words)) > most:
        raise InputError(f"{flag} is {most:,}, but a sample has {max(value.words, key=float)}")
    value.state(None, most)


def _candidates(guess: Guess) -> list[Value]:
    """In the order of the input."""
    values = (value for read in reads(guess.parts) for value in read.columns or [read.subject])
    return list(dict.fromkeys([*([guess.tests] if guess.tests else []), *values]))


def _meanings(guess: Guess, facts: Sequence[Fact]) -> dict[str, Sequence[Value]]:
    """By name where the signature gives names. The rest are matched as a whole, to agree with the samples."""
    names = {name.text: name for fact in facts for name in fact.names}
    meanings: dict[str, Sequence[Value]] = {text: found for text in names if (found := _by_name(guess, text))}
    for fact in (fact for fact in facts if fact.what == "same"):
        if known := next((meanings[name.text] for name in fact.names if name.text in meanings), None):
            meanings |= {name.text: known for name in fact.names if name.text not in meanings}
    free = [value for value in _candidates(guess) if not guess.signature or not value.alone]
    free = [value for value in free if not any(value in values for values in meanings.values())]
    beam: list[tuple[float, dict[str, Sequence[Value]]]] = [(0, meanings)]
    for name in [name for text, name in names.items() if text not in meanings and "." not in text][:24]:
        own = [fact for fact in facts if name.text in [each.text for each in fact.names]]
        longer = list(beam)
        for score, chosen in beam:
            taken = [values[0] for values in chosen.values()]
            for value in (value for value in free if value not in taken):
                if all(_agrees(fact, {**chosen, name.text: [value]}) for fact in own):
                    after = sum(
                        free.index(each) > free.index(value)
                        for each in taken
                        if each in free and each.alone == value.alone
                    )
                    longer.append((score + _fit(guess, name, value, own) - after, {**chosen, name.text: [value]}))
        beam = sorted(longer, key=lambda each: -each[0])[:_BEAM]
    return beam[0][1]


def _by_name(guess: Guess, text: str) -> list[Value]:
    if not guess.signature:
        return []
    if text == "nodes":
        lists = [read for read in reads(guess.parts) if "Node.val" in read.subject.aliases]
        return [value for read in lists for value in read.lengths[0].variables]
    spellings = {text, text.replace("[i].", "[0]."), f"{text}[i]"}
    found: list[Value] = []
    for read in reads(guess.parts):
        if read.subject.name in spellings or read.subject.aliases & spellings:
            found += read.ranged[-1:] if not read.columns else read.columns
        elif isinstance(read.subject.length, Value) and text == f"{read.subject.name}.length":
            found.append(read.subject.length)
        elif read.columns and text == f"{read.subject.name}[i].length":
            found.append(Value([]))
        found += [column for column in read.columns if column.name == text]
    return found


def _fit(guess: Guess, name: Name, value: Value, facts: Sequence[Fact]) -> float:
    text, is_tests = name.text.lower(), value is guess.tests
    if is_tests != (text == "t" and guess.tests is not None and not name.measure) and (is_tests or not value.symbols):
        return 4 if is_tests and text in ("q", "tc") else -10
    high = min((fact.value for fact in facts if fact.what == "high"), default=0)
    sizes = [each for each in _candidates(guess) if each.is_size and each is not guess.tests]
    score = 10 + 3 * (name.indexed != value.alone) - 12 * (value.is_size and high > 10**7)
    score += 3 * (value.is_size == (text in _SIZE_NAMES and not name.indexed)) + 2 * (
        text == "n" and sizes[:1] == [value]
    )
    return score


def _target(name: Name, value: Value) -> Value | None:
    """What a bound on this name bounds. The length of a word is a value of its own."""
    if value.is_number:
        return None if name.measure and value.is_size else value
    return value.length if name.measure and isinstance(value.length, Value) else None


def _agrees(fact: Fact, meanings: Meanings) -> bool:
    if not all(name.text in meanings for name in fact.names):
        return True
    for name in fact.names:
        for value in meanings[name.text]:
            target = _target(name, value)
            if fact.what == "symbols":
                if not set("".join(value.words)) <= set(fact.value) or value.is_size:
                    return False
            elif fact.what in ("distinct", "order", "same", "differ"):
                if value.alone and fact.what in ("distinct", "order"):
                    return False
            elif target is None:
                return False
            elif fact.what in ("low", "high"):
                numbers = [abs(float(w)) if name.measure else float(w) for w in target.words]
                if any(number < fact.value if fact.what == "low" else number > fact.value for number in numbers):
                    return False
    if fact.what == "tie":
        lower, upper = (_target(name, meanings[name.text][0]) for name in fact.names)
        return lower is not None and upper is not None and all(a <= b + fact.value for a, b in _pairs(lower, upper))
    return True


def _pairs(lower: Value, upper: Value) -> Iterator[tuple[float, float]]:
    if len(lower.observed) == len(upper.observed) and len(lower.words) == len(upper.words):
        yield from zip(map(float, lower.words), map(float, upper.words), strict=True)
    elif lower.is_integer and upper.is_integer:
        yield from ((number, known[upper]) for known, number in lower.numbers() if upper in known)
        yield from ((known[lower], number) for known, number in upper.numbers() if lower in known)


def _apply(guess: Guess, fact: Fact, meanings: Meanings) -> bool:
    if fact.what == "nothing":
        return True
    if fact.what == "graph":
        return any(_confirm_graph(read, fact.value) for read in reads(guess.parts))
    if fact.what in ("symbols", "distinct", "order"):
        named = [value for name in fact.names for value in meanings.get(name.text, ())]
        return _apply_property(guess, fact, named)
    if not all(name.text in meanings for name in fact.names) or not _agrees(fact, meanings):
        return False
    targets = [[target for value in meanings[name.text] if (target := _target(name, value))] for name in fact.names]
    if fact.what == "total":
        guess.totals[tuple(each[0] for each in targets)] = fact.value
        return True
    if fact.what == "same":
        return _share(guess, [value for each in targets for value in each])
    if fact.what == "differ":
        return any(read.method in ("tree", "graph") and targets[0][0] in read.columns for read in reads(guess.parts))
    if fact.what == "pairs":
        return _state_edges(guess, targets[0][0])
    if fact.what == "tie":
        return all(_tie(guess, lower, upper, fact.value) for lower in targets[0] for upper in targets[1])
    for target in targets[0]:
        end = target.low if fact.what == "low" else target.high
        end.tie = end.tie if end.stated else None  # It was only guessed.
        target.state(*((fact.value, None) if fact.what == "low" else (None, fact.value)))
        if fact.names[0].measure and fact.what == "high" and not target.is_size:
            target.state(-fact.value, None)
    return True


def _confirm_graph(read: Read, quality: str) -> bool:
    simple = read.method == "graph" and quality == "simple" and not {"parallel", "loops"} & set(read.options)
    if holds := read.method == "tree" or simple or quality in read.invariants:
        read.stated.add(quality)
    return holds


def _state_edges(guess: Guess, edges: Value) -> bool:
    for read in reads(guess.parts):
        if read.method == "graph" and "parallel" not in read.options and edges in read.lengths[1].variables:
            for nodes in (value for value in read.lengths[0].variables if value.high.stated):
                edges.state(None, nodes.high.wide * (nodes.high.wide - 1) // 2)
            return True
    return False


def _share(guess: Guess, values: Sequence[Value]) -> bool:
    """Lists that must have the same length."""
    first, *others = sorted(set(values), key=lambda value: guess.values.index(value) if value in guess.values else -1)
    for other in others:
        if first not in guess.values or other not in guess.values or first.words != other.words:
            return False
        other.low.tie = other.high.tie = first
        other.low.offset = other.high.offset = other.low.wide_offset = other.high.wide_offset = 0
        other.low.seen = other.low.wide = 0
        other.low.stated = other.high.stated = True
        other.high.seen = other.high.wide = 10**9
    return True


def _tie(guess: Guess, lower: Value, upper: Value, offset: int) -> bool:
    """`lower` is at most `upper` plus the offset."""
    for read in reads(guess.parts):
        if read.method in ("tree", "graph") and lower in read.columns[:2]:
            return _edge_tie(read, upper)
        if lower in read.columns and upper in read.columns and offset in (0, -1):
            read.invariants["ordered"] = (lower, "<" if offset else "<=", upper)
            read.stated.add("ordered")
            return True
    order = guess.values
    if lower not in order or upper not in order:
        return False
    earlier, later = sorted((lower, upper), key=order.index)
    if not any(read.subject is earlier and read.method == "int" for read in reads(guess.parts)):
        return False
    end = later.high if later is lower else later.low
    if later is lower and not end.stated:
        later.state(None, max(earlier.high.wide, later.low.seen))
        end.seen = end.wide = 10**30
    end.tie, end.stated = earlier, True
    end.offset = end.wide_offset = offset if later is lower else -offset
    return True


def _edge_tie(read: Read, upper: Value) -> bool:
    if upper is read.columns[1]:
        read.invariants["ordered"] = True
        read.invariants.pop("acyclic", None)
        read.stated.add("ordered")
    return upper is read.columns[1] or upper in read.lengths[0].variables


def _apply_property(guess: Guess, fact: Fact, named: Sequence[Value]) -> bool:
    """Without a name, it is said of every value that it can be said of."""
    done = False
    for read in reads(guess.parts):
        value = read.subject
        if named and not any(each in named for each in (value, *read.columns)):
            continue
        if fact.what == "symbols" and value.symbols and set("".join(value.words)) <= set(fact.value):
            value.symbols = "".join(s for s in fact.value if s != " " or (guess.signature and read.method == "string"))
            value.more_symbols, value.symbols_stated, done = "", True, True
        elif fact.what == "symbols" and named and value.is_integer and fact.value.isdigit():
            value.high.tie = None
            value.state(int(min(fact.value)), int(max(fact.value)))
            done = True
        elif fact.what != "symbols" and read.method in ("ints", "rows", "binary_tree"):
            wanted = fact.value or True
            if read.invariants.get(fact.what) == wanted or (
                not value.words and (read.method == "ints" or not fact.value)
            ):
                read.invariants[fact.what], done = wanted, True
                read.stated.add(fact.what)
    return done
