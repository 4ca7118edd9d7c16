"""How a model answers a test and judges an answer, whichever solver is behind it.

A back end supplies an `Encoding`: the model of one test, with a few questions that its solver can settle.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import Generic, NamedTuple, Protocol

from gridproof.core.answers import Answer, AnswerFormat, Number, Word
from gridproof.core.errors import InputError
from gridproof.core.explanation import Rulebook, Step
from gridproof.core.geometry import Cell, cell_name
from gridproof.core.inputs import Notation, T
from gridproof.core.verdicts import Fault
from gridproof.core.words import listed
from gridproof.oracles.rules.unknowns import Unknowns
from gridproof.running.user_code import UserCode

_NAMED_CELLS = 4
_SHOWN_CHARACTERS = 2000


class Encoding(ABC):
    """The model of one test, in a solver. Every method that solves may raise TooSlow."""

    unknowns: Unknowns | None  # None for an answer of free text, which the model writes itself.

    @abstractmethod
    def has_answer(self) -> bool:
        """Return whether any answer obeys the model."""

    @abstractmethod
    def best_answer(self) -> Answer:
        """Return an answer that obeys the model and reaches its objective, if it has one. None if there is none."""

    @abstractmethod
    def is_best(self, answer: Answer) -> bool:
        """Return whether an answer obeys the model, and no other does better. It must be within its range."""

    @abstractmethod
    def other_answer(self, answer: Answer) -> Answer:
        """Return a second answer that is as good as this best one, or None if none is found."""

    @abstractmethod
    def fault_in(self, answer: Answer) -> Fault | None:
        """Say what is wrong with an answer that is within its range, but is not a best one."""

    @abstractmethod
    def why_no_answer(self) -> str:
        """Describe a model that no answer obeys, to the problem's author."""


class Wording(NamedTuple):
    """A back end's sentences, with {fields} to fill."""

    allows: str  # The start of "... two answers".
    differs: str
    misses_a_way: str  # The answer is NO, but there is a way.
    invents_a_way: str  # The right answer is NO.


class NoAnswer(InputError):
    """A model allows no answer, though its problem has no way of saying so."""


class ModelOracle(ABC, Generic[T]):
    """A problem file's `rules` or `cpsat` function, as something that answers tests and judges answers."""

    wording: Wording
    names_broken_rules: bool  # If so, a wrong construction is explained without looking for a right one.

    def __init__(self, code: UserCode, notation: Notation[T], form: AnswerFormat) -> None:
        self.code, self.notation, self.form = code, notation, form
        self.if_impossible = answer_if_impossible(code, form)
        self._is_optimum = isinstance(form.body, Number) and bool(form.body.best)

    @abstractmethod
    def encoding(self, test: T, seconds: float, repeatable: bool = True) -> Encoding:
        """Build the model of a test. If it is `repeatable`, the same one of several right answers is always found."""

    def answer(self, test: T, seconds: float) -> Answer:
        """Return a right answer. Raises InputError if the model allows too many answers, or none."""
        return self._right_answer(self.encoding(test, seconds, repeatable=self.form.many_are_right))

    def judge(self, test: T, answer: Answer, seconds: float) -> Fault | None:
        """Return what is wrong with an answer, or None if it is right."""
        encoding = self.encoding(test, seconds, repeatable=False)
        assert encoding.unknowns
        if answer is None:
            return self._fault(self.wording.misses_a_way) if encoding.has_answer() else None
        out_of_range = encoding.unknowns.out_of_range(answer)
        if not out_of_range and encoding.is_best(answer):
            self._require_unique(encoding, answer)
            return None
        has_one_answer = self._is_optimum or not self.form.many_are_right
        if has_one_answer or not self.names_broken_rules:
            right = self._right_answer(encoding)
            if answer == right:  # It is IF_IMPOSSIBLE.
                return None
            if right is None:
                return self._fault(self.wording.invents_a_way, answer=answer)
            if isinstance(answer, int | str):
                return self._fault(self.wording.differs, answer=answer, right=right)
        return out_of_range or encoding.fault_in(answer)

    def _right_answer(self, encoding: Encoding) -> Answer:
        answer = encoding.best_answer()
        if answer is None:
            if self.if_impossible is None and not self.form.may_be_no:
                raise NoAnswer(f"{self.code.path}: {encoding.why_no_answer()}")
            return self.if_impossible
        if self._is_optimum and encoding.unknowns and encoding.unknowns.out_of_range(answer):
            raise InputError(
                f"{self.code.path}: the answer is unbounded, or beyond the range of ANSWER: it can be {answer}. "
                "Add a rule that bounds it, or widen the range"
            )
        self._require_unique(encoding, answer)
        return answer

    def _require_unique(self, encoding: Encoding, answer: Answer) -> None:
        """Raise if the problem should have one right answer, but the model allows another beside this one."""
        if self.form.many_are_right or self._is_optimum:
            return
        other = encoding.other_answer(answer)
        if other is not None:
            both = "\nand\n".join(self.form.write(each).rstrip()[:_SHOWN_CHARACTERS] for each in (answer, other))
            advice = "Tie the answer to the other unknowns, say which is best, or use AnyValid if several are right."
            raise InputError(f"{self.code.path}: {self.wording.allows} two answers. {advice} They are\n{both}")

    def _fault(self, sentence: str, **fields: object) -> Fault:
        if self.form.may_be_no:
            fields["no"] = self.form.write(None).strip()
        return Fault(sentence.format_map(fields))


def answer_if_impossible(code: UserCode, form: AnswerFormat) -> Answer:
    """Return the answer when the rules cannot be met, such as -1. None if the format has a NO, or none is set."""

    def fits(value: object) -> bool:
        if isinstance(form, Word):
            return value in form.words
        return isinstance(form, Number) and type(value) is int

    if form.may_be_no:
        return None
    answer: Answer = code.get("IF_IMPOSSIBLE", "an answer that ANSWER, a Number or a Word, can read", fits, None)
    return answer


class NamedRule(Protocol):
    """A constraint with a sentence, and the cells that it is about."""

    @property
    def text(self) -> str: ...

    @property
    def cells(self) -> tuple[Cell, ...]: ...


class NumberedRulebook(Rulebook[int]):
    """The named rules of one test, for `explain`. A rule is known by its place in `rules`."""

    rules: Sequence[NamedRule]

    def groups(self, without: Collection[int]) -> list[list[int]]:
        return [[number for number in range(len(self.rules)) if number not in without]]

    def cells(self, rule: int) -> Sequence[Cell]:
        return self.rules[rule].cells

    def steps(self, core: Sequence[int]) -> list[Step]:
        return [_step(self.rules[number]) for number in self.in_order(core)]

    def in_order(self, core: Sequence[int]) -> list[int]:
        """Return the rules of a conflict in the order in which they are told."""
        return sorted(core)


def rule_name(rule: NamedRule) -> str:
    """Return a rule in words, as in "at (2,1), a free cell is half of a domino"."""
    text = rule.text.rstrip(".")
    names = [cell_name(cell) for cell in rule.cells[:_NAMED_CELLS]]
    if len(rule.cells) > _NAMED_CELLS:
        names.append("others")
    return f"at {listed(names)}, {text}" if names else text


def _step(rule: NamedRule) -> Step:
    name = rule_name(rule)
    return Step(f"{name[:1].upper()}{name[1:]}.", rule.cells[0] if rule.cells else None)
