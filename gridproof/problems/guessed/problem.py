"""Making a problem from what the user gave: a solution, a reference, a statement and samples."""

import hashlib
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gridproof.core.answers import Text
from gridproof.core.errors import InputError, InvalidInput
from gridproof.core.files import read_source
from gridproof.core.inputs import Assumptions, Inputs, Notation
from gridproof.core.problem import Limits, Problem
from gridproof.core.returned import Returned
from gridproof.core.signature import Signature
from gridproof.inputs.description import Description
from gridproof.inputs.leetcode import Call, notation_for, read_calls, read_sequences
from gridproof.inputs.notation import DescribedNotation
from gridproof.inputs.tests import Test
from gridproof.oracles.comparison import WordByWord, same_returned
from gridproof.problems.guessed import trials
from gridproof.problems.guessed.generated import Generated, TextNotation
from gridproof.problems.guessed.inputs import Guessed, Stages
from gridproof.reading.guessing import flags, from_class, from_samples, from_signature
from gridproof.reading.guessing.assume import assume
from gridproof.reading.guessing.facts import apply_statement
from gridproof.reading.guessing.guess import Guess
from gridproof.reading.samples import Sample
from gridproof.reading.statements.statement import Statement
from gridproof.running import tools
from gridproof.running.leetcode.submission import method_in, submission_in

Validator = Callable[[str], bool]  # Tells whether the text of an input is legal.

_WAYS_ON = "describe the input in a problem file (see docs/problem-files.md), or give your own --generator"
_LEETCODE_PYTHON_SECONDS = 6  # Accepted solutions often need more than 2 s at the limits.
_UNSTATED = "LeetCode does not state its limits on time and memory, so these are assumed; --time-limit sets another."


@dataclass(frozen=True, kw_only=True)
class Clues:
    """All that the user gave to guess from."""

    programs: Sequence[Path]  # The solution and the reference, as far as there are any.
    samples: Sequence[Sample]
    style: str = "auto"
    method: str = ""
    reference: Path | None = None
    statement: Statement = field(default_factory=Statement)  # Or only its limits.
    statement_name: str = ""
    assumptions: Sequence[str] = ()
    max_size: tuple[int, int] | None = None
    max_value: int | None = None
    generator: Path | None = None
    validator: Path | None = None


class Guessing(NamedTuple):
    """The best guess at the inputs, with its rivals."""

    guess: Guess
    rivals: Sequence[Guess]  # They fit the samples as well.
    notes: list[str]
    statement_name: str


def signature_of(clues: Clues) -> Signature | None:
    """Return the LeetCode method or class that the programs have, or None if they read standard input."""
    if clues.style == "stdin":
        return None
    signatures: list[Signature] = []
    for path in clues.programs:
        wanted = signatures[0].method if signatures else method_in(clues.programs, clues.method)
        if submission := submission_in(path, wanted, forced=clues.style == "leetcode" and not signatures):
            signatures.append(submission.signature)
        elif not signatures:
            return None
    if not signatures:
        return None
    ours = signatures[0]
    if all(each.methods for each in signatures):
        ours = from_class.shared(signatures, _sequences(None, clues.samples), clues.statement)
    if len(signatures) > 1 and not ours.accepts(signatures[1]):
        raise InputError(f"the solution has {ours}, but the reference has {signatures[1]}")
    if ours.methods:
        return from_class.completed(ours, signatures, _sequences(ours, clues.samples), clues.statement)
    return from_signature.completed(signatures, _calls(ours, clues.samples))


def _sequences(signature: Signature | None, samples: Sequence[Sample]) -> list[list[Call]]:
    sequences = []
    for sample in samples:
        try:
            sequences += read_sequences(sample.text, signature)
        except InvalidInput as error:
            raise InputError(f"{sample.name}: {error}") from None
    # A sample that is given twice, with other spaces, counts once. `name_of` still hashes both spellings.
    return list({repr([(call.method, call.arguments) for call in each]): each for each in sequences}.values())


def _calls(signature: Signature, samples: Sequence[Sample]) -> list[list[object]]:
    calls = []
    for sample in samples:
        try:
            calls += [[each.value for each in call] for call in read_calls(sample.text, signature)]
        except InvalidInput as error:
            raise InputError(f"{sample.name}: {error}") from None
    return list({repr(call): call for call in calls}.values())  # Each once, as in `_sequences`.


def guessing(clues: Clues, signature: Signature | None, samples: Sequence[Sample]) -> Guessing:
    """Guess the layout from the samples, and then apply the statement and the flags to it."""
    statement = clues.statement
    if signature and signature.methods:
        found = [from_class.guess(signature, _sequences(signature, samples), _symbols_in(clues.programs), statement)]
    elif signature:
        found = [from_signature.guess(signature, _calls(signature, samples), _symbols_in(clues.programs), statement)]
    elif not samples:
        where = f"none was found in {clues.statement_name}, so " if statement.whole else ""
        raise InputError(
            f"there are no samples to guess the input from; {where}give --sample FILE, or put them in test/"
        )
    elif not clues.programs and clues.style != "stdin" and all(re.match(r"\w+ = ", each.text) for each in samples):
        raise InputError("the samples are the arguments of a LeetCode method, so name a submission too, for its types")
    else:
        answer_lines = [None if each.answer is None else len(each.answer.strip().splitlines()) for each in samples]
        try:
            found = from_samples.guesses([sample.text for sample in samples], answer_lines, statement)
        except from_samples.NoLayout as error:
            raise InputError(f"{error}. Check that they are whole and of one problem, or {_WAYS_ON}") from None
    for guess in found:
        guess.name_values()
    if len(found) > 1 and clues.reference:
        found = trials.readable_by(clues.reference, found)
    guess = found[0]
    if len(found) > 1 and statement.whole:  # The statement's limits may still be right for the likelier one.
        guess.doubts.append("Another layout fits the samples too, so check which values set the lengths.")
    notes = [f"In the limits, read {power}." for power in statement.powers]
    apply_statement(guess, statement)
    if clues.max_size:
        flags.state_size(guess, clues.max_size)
    if clues.max_value:
        flags.state_value(guess, clues.max_value)
    for expression in clues.assumptions:
        assume(guess, expression)
        _require_kept(expression, guess, samples)
    return Guessing(guess, found[1:], notes, clues.statement_name)


def notation_of(guess: Guess, description: Description) -> Notation[Test]:
    if guess.signature:
        return notation_for(description, guess.signature)
    return DescribedNotation(description, int(guess.tests.high.wide) if guess.tests else 1)


def _require_kept(expression: str, guess: Guess, samples: Sequence[Sample]) -> None:
    notation = notation_of(guess, guess.description(guess.wide))
    for sample in samples:
        try:
            notation.read(sample.text)
        except InvalidInput:
            raise InputError(f"--assume {expression!r} is not true of {sample.name}") from None


def _symbols_in(programs: Sequence[Path]) -> str:
    """Return the characters that the programs mention. With no sample, strings are made of these."""
    texts = [read_source(path) for path in programs]
    symbols = {symbol for text in texts for _, symbol in re.findall(r"""(['"])([!#-&(-\[\]-~])\1""", text)}
    if symbols in ({"0"}, {"1"}):
        return "01"
    return "".join(sorted(symbols)) if len(symbols) > 1 and not symbols <= set("az09AZ,") else ""


def guessed_problem(clues: Clues) -> tuple[Problem[Test], Guessing | None]:
    """Return the problem, with no oracle yet, and the guess. With a generator there is no guess."""
    signature = signature_of(clues)
    accepts = tools.validator(clues.validator) if clues.validator else None
    if clues.generator and signature and signature.methods:
        raise InputError("--generator cannot make a class's calls; run `gridproof init`, and edit the file it writes")
    name = name_of(clues, signature)
    if clues.generator:
        found = None
        problem = generator_problem(name, tools.generator(clues.generator), clues, signature, accepts)
    else:
        found = guessing(clues, signature, clues.samples)
        if found.rivals and not clues.statement.whole:
            raise InputError(_ambiguity(found))
        stages = Stages(found.guess, is_validated=accepts is not None)
        problem = staged_problem(name, stages, accepts)
        problem = problem._replace(argument_names=found.guess.returned())
        stages.samples = [test for sample in clues.samples for test in sample_tests(problem.notation, sample)]
    if clues.validator and accepts:
        _require_accepted(clues.validator, accepts, clues.samples)
    form = Returned() if signature else Text()
    compare = same_returned(signature, problem.notation) if signature else WordByWord(form)
    return with_stated_limits(problem._replace(answer=form, compare=compare, signature=signature), clues), found


def staged_problem(name: str, stages: Stages, accepts: Validator | None, has_real_tests: bool = False) -> Problem[Test]:
    """Return a problem whose inputs follow a guess."""
    description = stages.widest.description
    inputs = Guessed(description, stages=stages, has_real_tests=has_real_tests)
    return _bare_problem(name, inputs, notation_of(stages.guess, description), stages, accepts)


def generator_problem(
    name: str, generate: Callable[[int], str], clues: Clues, signature: Signature | None, accepts: Validator | None
) -> Problem[Test]:
    """Return a problem whose inputs come from a generator."""
    notation = TextNotation(signature)
    inputs = Generated(generate, notation, partial(_studied, clues, signature), is_validated=accepts is not None)
    return _bare_problem(name, inputs, notation, inputs, accepts)


def _bare_problem(
    name: str, inputs: Inputs[Test], notation: Notation[Test], assumptions: Assumptions[Test], accepts: Validator | None
) -> Problem[Test]:
    problem = Problem(name, inputs, notation, Text(), oracles=[], solvers={}, assumptions=assumptions)
    if accepts is None:
        return problem
    return problem._replace(validator=lambda test: accepts(notation.write([test])))


def with_stated_limits(problem: Problem[Test], clues: Clues) -> Problem[Test]:
    """Return the problem with the limits that the statement gives, or else the usual ones."""
    signature = problem.signature
    usual = Limits(judge="leetcode" if signature else "")
    if signature and clues.statement.whole:
        is_python = clues.programs[0].suffix == ".py"
        usual = usual._replace(seconds=_LEETCODE_PYTHON_SECONDS if is_python else usual.seconds, assumed=_UNSTATED)
    stated = clues.statement.settings
    limits = usual._replace(
        seconds=stated.seconds or usual.seconds,
        megabytes=stated.megabytes or usual.megabytes,
        files=stated.files,
        states_time=bool(stated.seconds),
        states_memory=bool(stated.megabytes),
    )
    return problem._replace(limits=limits)


def sample_tests(notation: Notation[Test], sample: Sample) -> list[Test]:
    try:
        return notation.read(sample.text)
    except InvalidInput as error:
        raise InputError(f"{sample.name} does not fit the limits, or the guess. {error}") from None


def _studied(clues: Clues, signature: Signature | None, texts: Sequence[str]) -> Guess:
    """Guess the layout of a generator's inputs, so that one of them can be shrunk."""
    stated = Clues(programs=clues.programs, samples=(), statement=clues.statement)
    found = guessing(stated, signature, [Sample("the generator", text) for text in texts])
    if found.rivals:
        raise InputError(_ambiguity(found))
    whole = found.guess.as_one_test()
    whole.name_values()
    return whole


def _ambiguity(found: Guessing) -> str:
    layouts = ["\n".join(f"  {line}" for line in guess.plain_lines()) for guess in (found.guess, found.rivals[0])]
    return (
        f"two layouts fit the samples equally. Either:\n{layouts[0]}\nor:\n{layouts[1]}\n"
        "Add a --sample in which those numbers differ, or run `gridproof init` and correct the file that it writes."
    )


def _require_accepted(path: Path, accepts: Validator, samples: Sequence[Sample]) -> None:
    for sample in samples:
        if not accepts("".join(f"{line.rstrip()}\n" for line in sample.text.strip().splitlines())):
            raise InputError(f"the validator {path.name} rejects the sample {sample.name}")


def name_of(clues: Clues, signature: Signature | None) -> str:
    """Name the problem by a hash of what defines it, so that another task's saved counterexamples are never tried.

    Users have files with these names, so the hash must never change.
    """
    parts = [str(signature), *sorted(" ".join(sample.text.split()) for sample in clues.samples)]
    if not clues.samples:
        parts += [read_source(path) for path in (clues.generator, *clues.programs[1:]) if path]
    digest = hashlib.sha256("\0".join(parts).encode()).hexdigest()[:8]
    return f"{signature.method if signature else 'task'}-{digest}"
