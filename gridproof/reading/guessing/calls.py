"""What a statement says of the calls on a class: how many there are, and that an argument rises from call to call.

Any other rule on the calls depends on what the methods mean, and so stays a doubt.
"""

import re
from collections.abc import Iterator, Sequence

from gridproof.core.errors import InvalidInput
from gridproof.core.signature import Signature
from gridproof.core.words import listed
from gridproof.inputs.leetcode import CallNotation
from gridproof.reading.guessing.guess import Guess
from gridproof.reading.guessing.parts import Calls, Precondition
from gridproof.reading.guessing.places import whole
from gridproof.reading.guessing.values import LONGEST_NUMBER, End, Value
from gridproof.reading.statements.formulas import parse, plus, term_at
from gridproof.reading.statements.statement import Statement

_MOST = re.compile(r"(?i)(?:at most,?|(?:not|never) exceed|no more than|up to) (?=\d)")
_CALLING = re.compile(r"(?i)\b(?:calls?|called|queries|operations)\b")
_RISES = re.compile(r"(?i)increasing|non-decreasing|chronological|ascending|(?:larger|greater)\b.* than the previous")
# All the words that a sentence of each sort may have.
_COUNTING = """at most least one call calls called queries operations times will would be is are made to in total the
and or of there all each function functions method methods combined altogether together overall number does not exceed
for a no more than up per test case done performed both considering separately"""
_RISING = """all the each every a an of to in for with across and is are will be it guaranteed that call calls called
made value values given use uses strictly non decreasing increasing ascending chronological order larger greater than
previous i e monotonically has"""


def apply_preconditions(guess: Guess, statement: Statement) -> None:
    """Add the statement's rules on a class's calls, and remove from the doubts the sentences that they settle."""
    if not (guess.calls and guess.signature):
        return
    reader = _PreconditionReader(guess, guess.calls, guess.signature)
    sentences = list(dict.fromkeys([*statement.sentences, *guess.doubts]))
    settled = [*reader.limit_calls(sentences), *filter(reader.rising, sentences)]
    told = [each for each in re.split(r"(?<=\.) ", statement.story) if _RISES.search(each) and _CALLING.search(each)]
    guess.doubts = [each for each in dict.fromkeys([*guess.doubts, *told]) if each not in settled]


class _PreconditionReader:
    """Turns sentences into preconditions on the calls of one class."""

    def __init__(self, guess: Guess, calls: Calls, signature: Signature) -> None:
        self._guess = guess
        self._calls = calls
        self._signature = signature
        self._methods = signature.by_name
        self._rising: dict[Value, bool] = {}  # The values that rise, each with whether it does so strictly.

    def _has_only(self, words: str, sentence: str) -> bool:
        """Tell whether a sentence has nothing but these words, numbers, and the names of methods and parameters."""
        names = [name for method in self._methods.values() for name in (method.method, *method.names)]
        known = {*words.split(), *(name.lower() + end for name in names for end in ("", "s"))}
        return set(re.findall(r"[a-z_]\w*", sentence.lower())) <= known

    def _named(self, sentence: str) -> list[str]:
        return [name for name in self._methods if re.search(rf"\b{re.escape(name)}\b", sentence)]

    def _scalars(self, method: str, sentence: str) -> Iterator[Value]:
        """Yield the method's numbers and words that the sentence speaks of, as "tweets have unique IDs" does of
        tweetId.
        """
        for value, kind in zip(self._calls.arguments(method).values(), self._methods[method].types, strict=True):
            words = re.findall(r"[A-Za-z][a-z]*", value.name)
            is_spelled_out = words[1:] and all(re.search(rf"(?i)\b{word}s?\b", sentence) for word in words)
            plural = "" if f"{value.name}s" in self._signature.names else "s?"
            is_named = value.name != "a" and re.search(rf"\b{re.escape(value.name)}{plural}\b", sentence)
            if kind in ("int", "long", "string") and (is_named or is_spelled_out):
                yield value

    def _variable(self, noun: str) -> str:
        """Return a variable for the state of the next rule. No argument's variable starts with an underscore."""
        return f"_{noun}_{len(self._calls.preconditions) + 1}"

    def _add(self, rule: Precondition) -> bool:
        """Add a rule unless a sample breaks it, and return whether it is now kept."""
        if any(each.words == rule.words for each in self._calls.preconditions):
            return True
        self._calls.preconditions.append(rule)
        notation = CallNotation(self._guess.description(self._guess.wide), self._signature)
        try:
            for sample in self._calls.samples:
                notation.test_of(sample)
        except InvalidInput:
            self._calls.preconditions.pop()
            return False
        return True

    def limit_calls(self, sentences: Sequence[str]) -> list[str]:
        """Apply the limits on the number of calls, and return the sentences that are settled.

        The greatest limit is put on all the calls together, and each lower one on the methods that it names.
        """
        limits: dict[str, int] = {}
        settled: list[str] = []
        for sentence in sentences:
            if not _CALLING.search(sentence) or not self._has_only(_COUNTING, sentence):
                continue
            match = _MOST.search(sentence)
            if match and isinstance(most := parse(term_at(sentence, match.end())), int) and most > 0:
                limits[sentence] = most
            elif "least one" in sentence:  # Such a call can be added to the end of any counterexample.
                settled.append(sentence)
        greatest = max(limits.values(), default=0)
        if greatest < max((len(sample) - 1 for sample in self._calls.samples), default=1):
            return settled
        self._calls.subject.state(None, greatest)
        for sentence, most in limits.items():
            methods = self._named(sentence) or list(self._methods)
            count = self._variable("made")
            guards = dict.fromkeys(methods, f"{count} < {most}")
            effects = dict.fromkeys(methods, f"{count} += 1")
            rule = Precondition(
                f"at most {most:,} calls are of {listed(methods, 'or')}", guards, effects, f"{count} = 0"
            )
            if most == greatest or self._add(rule):
                settled.append(sentence)
        return settled

    def rising(self, sentence: str) -> bool:
        """Apply a sentence which says that an argument rises from call to call, and return whether it is kept."""
        if not _RISES.search(sentence) or not self._has_only(_RISING, sentence):
            return False
        found = {m: [v for v in self._scalars(m, sentence) if v.is_integer] for m in self._methods}
        values = {m: found[m][0] for m in self._named(sentence) or found if len(found[m]) == 1}
        is_strict = "strictly" in sentence
        if not values or all(value in self._rising and self._rising[value] >= is_strict for value in values.values()):
            return bool(values)
        name = next(iter(values.values())).name
        floor = End(-LONGEST_NUMBER, -LONGEST_NUMBER)
        last = Value([], name=f"the last {name}", variable=self._variable("last"), low=floor)
        step = 1 if is_strict else 0
        for value in values.values():
            value.low.formulas.append(plus(whole(last), step))
        least = min(int(value.low.wide) for value in values.values()) - step
        verb = "rises" if is_strict else "never falls"
        words = f"{name} {verb} from one call of {listed(list(values), 'or')} to the next"
        effects = {method: f"{last.variable} = {value.variable}" for method, value in values.items()}
        if self._add(Precondition(words, {}, effects, f"{last.variable} = {least}")):
            self._rising |= dict.fromkeys(values.values(), is_strict)
            return True
        for value in values.values():
            value.low.formulas.pop()
        return False
