"""What was guessed about the input, as it is shown before a search."""

from collections.abc import Sequence

from gridproof.core.words import counted, listed, printable, shortened
from gridproof.problems.guessed.problem import Guessing
from gridproof.reading.statements.settings import Settings
from gridproof.tasks.request import Request

_LONGEST_DOUBT = 1000


def guess_lines(found: Guessing, with_doubts: bool) -> list[str]:
    """Describe a guess. Its doubts are otherwise only counted, since a suspect's report lists them."""
    guess = found.guess
    sources = [found.statement_name] if found.statement_name else []
    if guess.signature:
        sources.append("the signature")
    if guess.samples:
        sources.append(counted(guess.samples, "sample"))
    if guess.has_limits:
        heading = f"The input, as read from {listed(sources)} (what is only seen in the samples is a guess):"
    else:
        heading = f"The input, as guessed from {listed(sources)} (ranges start narrow, then widen):"
    lines = [heading, *(f"  {line}" for line in guess.plain_lines())]
    if guess.signature and guess.signature.changed is not None:
        lines.append(f"The answer is {guess.signature.names[guess.signature.changed]}, as the method leaves it.")
    if not guess.samples and not any(value.high.stated for value in guess.values):
        lines.append("With no sample, the ranges are only defaults. Give --statement or --sample to set them.")
    if guess.doubts and with_doubts:
        lines += ["Not understood in full, so the search starts near the samples:", *doubt_lines(guess.doubts)]
    elif guess.doubts:
        lines.append(f"Not understood in full: {counted(len(guess.doubts), 'rule')}, which --verbose lists.")
    return [printable(line) for line in lines + found.notes]


def doubt_lines(doubts: Sequence[str]) -> list[str]:
    return [f"  {shortened(doubt, _LONGEST_DOUBT)}" for doubt in doubts]


def settings_lines(stated: Settings, request: Request, is_method: bool, has_checker: bool) -> list[str]:
    """Say which of the statement's settings are used. A flag overrides the statement."""
    used = []
    if stated.seconds and not request.time_limit:
        used.append(f"{stated.seconds:g} s")
    if stated.megabytes and not request.memory_limit:
        used.append(f"{stated.megabytes:g} MB")
    if stated.tolerance and stated.tolerance == request.tolerance:
        used.append(f"an error of {stated.tolerance:g}")
    elif stated.error_kind and not (request.tolerance or request.checker or is_method):
        used.append(f"only the {stated.error_kind} error {stated.tolerance:g}")
    if stated.letter_case == "any" and not (request.checker or is_method):
        used.append("letters in any case")
    if stated.any_order and request.any_order:
        used.append("answers in any order")
    if stated.files:
        used.append(f"the files {listed(stated.files)}")
    lines = [f"As stated, it allows {listed(used)}."] if used else []
    if stated.many_answers and not (request.checker or has_checker):
        lines.append("The statement accepts more than one answer. Without a --checker, a difference is only a suspect.")
    return lines
