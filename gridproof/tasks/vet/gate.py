"""Tests a problem file against its samples, against itself, and for how well it draws inputs."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from gridproof.core.answers import read_output
from gridproof.core.clock import Overtime, deadline
from gridproof.core.errors import Disagreement, Illegal, InputError, Undecided
from gridproof.core.inputs import Extent
from gridproof.core.problem import Oracle, Problem, Role
from gridproof.core.words import counted, indented
from gridproof.inputs.profile import last_line, slowest_line
from gridproof.oracles.jury import Jury, Ruling
from gridproof.oracles.samples import Answered, judgements_on
from gridproof.reading.samples import Sample
from gridproof.search.verify import Options, timed_crosscheck

_DRAWS, _DRAWING_SECONDS, _LEAST_DRAWS = 100, 2, 20
_LARGE_SECONDS = 6
_AGREEING_SECONDS = 1.5
_SHOWN_INPUTS, _SHOWN_CHARACTERS = 3, 200
_TRIED_ON_REFERENCE = 12
_ADVICE = (
    "Keep the rule as you read, rather than check it afterwards: work out each range or list of choices from the "
    'earlier values, as in inp.int("r", l, n) or inp.choice("op", legal_now). A step must not go through a long list'
)
_PLENTY = 500_000  # Values. A test with so many is at the limits, whatever its sizes.


@dataclass
class Vetting:
    """What the gate found. The file passes if there are no complaints."""

    complaints: list[str] = field(default_factory=list)
    checked: list[str] = field(default_factory=list)  # What held.
    unchecked: list[str] = field(default_factory=list)  # What could not be told.
    inputs: list[str] = field(default_factory=list)  # A few, for the eye.


def vetted(path: str, problem: Problem[Any], samples: Sequence[Sample]) -> Vetting:
    """Vet the problem of the file at `path`. Each step runs only if those before it found nothing."""
    gate = _Gate(path, problem, samples)
    for step in (gate.read_samples, gate.answer_samples, gate.draw_small, gate.draw_large, gate.compare_oracles):
        try:
            step()
        except (InputError, Disagreement, Undecided) as error:
            gate.found.complaints.append(str(error))
        if gate.found.complaints:
            break
    return gate.found


def _words_by_line(text: str) -> list[int]:
    return [len(words) for line in text.splitlines() if (words := line.split())]


class _Gate:
    def __init__(self, path: str, problem: Problem[Any], samples: Sequence[Sample]) -> None:
        self._path, self._problem, self._samples = path, problem, samples
        self.found = Vetting()
        self._read: list[tuple[Sample, list[Any]]] = []
        self._drawn: list[Any] = []

    def _complain(self, message: str, line: int | None = None, text: str = "") -> None:
        place = f"{self._path}, line {line}" if line else self._path
        self.found.complaints.append(
            "\n".join([f"{place}: {message}", *indented(text[:1000])] if text else [f"{place}: {message}"])
        )

    def _line_of(self, name: str) -> int | None:
        with open(self._path, encoding="utf-8", errors="replace") as file:
            return next((number for number, line in enumerate(file, 1) if line.startswith(f"def {name}(")), None)

    def read_samples(self) -> None:
        notation = self._problem.notation
        for sample in self._samples:
            try:
                tests = notation.read(sample.text)
            except InputError as error:
                line = last_line(self._path, lambda text=sample.text: notation.read(text))  # type: ignore[misc]
                self._complain(f"read() rejects {sample.name}, at its {error}", line)
                continue
            written = notation.write(tests)
            if _words_by_line(written) != _words_by_line(sample.text) and not self._problem.signature:
                message = f"read() breaks {sample.name} into other lines; check inp.newline(). It would be written:"
                self._complain(message, self._line_of("read"), written)
            self._read.append((sample, tests))
        if self._samples:
            self.found.checked.append(f"It reads {counted(len(self._samples), 'sample')}.")
        else:
            self.found.unchecked.append("There are no samples, so nothing ties it to the statement.")

    def answer_samples(self) -> None:
        answered = [Answered(sample.name, tests, sample.answer) for sample, tests in self._read if sample.answer]
        for oracle in self._problem.oracles:
            jury = Jury(self._problem._replace(oracles=[oracle]))
            judged = [(sample, each) for sample in answered for each in judgements_on(jury, sample)]
            rulings = [(sample, each) for sample, each in judged if isinstance(each, Ruling)]
            for sample, fault in [(sample, each.fault) for sample, each in rulings if each.fault][:1]:
                said = f"Taking the sample as the answer: {fault.message} {fault.hint}".rstrip()
                line = self._line_of("check" if fault.is_by_check else oracle.name)
                self._complain(f"{oracle.name} disagrees with {sample.name}. {said}", line)
            if rulings and not self.found.complaints:
                self.found.checked.append(f"{oracle.name} agrees with {counted(len(rulings), 'sample answer')}.")
                self._try_wrong_answers(jury, oracle, [sample for sample, _ in rulings])
            elif answered and not rulings:
                self.found.unchecked.append(f"{oracle.name} could not judge the samples: {judged[0][1]}.")

    def _try_wrong_answers(self, jury: Jury[Any], oracle: Oracle[Any], samples: Sequence[Answered[Any]]) -> None:
        """Make sure that a checker can fail: it must not accept every garbled answer."""
        if not self._problem.has_checker:
            return
        for sample in samples:
            lines = sample.output.splitlines()
            for word in ("-987654321", "0", "?"):
                output = "".join(" ".join(word for _ in line.split()) + "\n" for line in lines)
                lengths = map(self._problem.notation.lengths, sample.tests)
                try:
                    if read_output(self._problem.answer, output, lengths)[1]:
                        return
                    if not all(
                        isinstance(each, Ruling) and not each.fault
                        for each in judgements_on(jury, sample._replace(output=output))
                    ):
                        return
                except InputError:
                    return
        self._complain("the checker accepts nonsense in place of each sample's answer", self._line_of("check"))

    def draw_small(self) -> None:
        notation, source = self._problem.notation, self._problem.inputs.sources()[0]
        draws = []
        with suppress(Overtime), deadline(_DRAWING_SECONDS):
            for number in range(_DRAWS):
                draws.append(source.draw("vet", number))
        tests = [drawn[1] for drawn in draws if drawn]
        if len(tests) < max(_LEAST_DRAWS, len(draws) // 2):
            made = f"{counted(len(tests), 'small input')} in {counted(len(draws), 'attempt')}"
            line = slowest_line(self._path, lambda number: source.draw("vet", number))
            self._complain(f"drawing is too slow here, or fails: it made {made}. {_ADVICE}", line)
            return
        self._drawn = list({notation.write([test]): test for test in tests}.values())
        for text in (notation.write([test]) for test in self._drawn):
            try:
                notation.read(text)
            except InputError as error:
                line = last_line(self._path, lambda text=text: notation.read(text))  # type: ignore[misc]
                self._complain(f"read() rejects an input that it drew, at its {error}", line, text)
                return
        texts = sorted((notation.write([test]) for test in self._drawn), key=len)
        short = [text for text in texts if len(text) <= _SHOWN_CHARACTERS] or [texts[0][:_SHOWN_CHARACTERS]]
        self.found.inputs = list(
            dict.fromkeys(short[len(short) * k // (_SHOWN_INPUTS + 1)] for k in range(1, _SHOWN_INPUTS + 1))
        )
        self.found.checked.append(f"It drew {counted(len(self._drawn), 'different small input')}.")

    def draw_large(self) -> None:
        inputs = self._problem.inputs
        source, most = inputs.sources()[-1], inputs.extent(None)
        if not most:
            return
        started = time.monotonic()
        best: Extent = ()
        with suppress(Overtime), deadline(_LARGE_SECONDS):
            for number in (0, 1, *range(source.lap, source.lap + 6)):
                if drawn := source.draw("vet", number):
                    best = max(best, inputs.extent(drawn[1]))
                    if drawn[1].size > _PLENTY or any(
                        2 * size >= limit > 0 for size, limit in zip(best, most, strict=True)
                    ):
                        seconds = time.monotonic() - started
                        self.found.checked.append(f"It drew {inputs.extent_name(best)} in {seconds:.1f} s.")
                        return
        got = f"it reached only {inputs.extent_name(best)}" if best else f"it made none within {_LARGE_SECONDS} s"
        line = slowest_line(self._path, lambda number: source.draw("vet", number))
        self._complain(f"drawing does not reach the limits, {inputs.extent_name(most)}: {got}. {_ADVICE}", line)

    def compare_oracles(self) -> None:
        problem = self._problem
        if reference := problem.solvers.get(Role.REFERENCE):
            self._try_reference(reference)
        can_differ = len(problem.oracles) > 1 or problem.has_checker or reference is None
        if self.found.complaints or not (problem.solvers and can_differ):
            return
        options = replace(Options.of(0, 1, 1), given=[tests for _, tests in self._read])
        result = timed_crosscheck(problem, _AGREEING_SECONDS, options)
        if result.interrupted:
            raise KeyboardInterrupt
        if finding := result.finding:
            line = self._line_of("check" if finding.is_by_check else finding.who) or self._line_of(finding.oracle)
            self._complain(f"{finding.who} fails. {finding.reason} The input is:", line, finding.input)
        elif result.passed and (len(problem.oracles) > 1 or problem.has_checker):
            self.found.checked.append(f"Its oracles agree on {counted(result.different, 'input')}.")
        else:
            self.found.unchecked.append("No second oracle confirmed its answers beyond the samples.")

    def _try_reference(self, reference: Oracle[Any]) -> None:
        """A trusted reference that often crashes shows that the inputs are illegal."""
        tests = self._drawn[:_TRIED_ON_REFERENCE]
        attempts = Jury(self._problem).attempts(reference, tests)
        crashing = [test for test, attempt in zip(tests, attempts, strict=True) if isinstance(attempt, Illegal)]
        if 4 * len(crashing) > len(tests):
            text = min((self._problem.notation.write([test]) for test in crashing), key=len)
            message = (
                f"the reference crashes on {len(crashing)} of {len(tests)} drawn inputs, so a rule may be missing:"
            )
            self._complain(message, self._line_of("read"), text)
