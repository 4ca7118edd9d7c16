"""A guess at an input: before a hunt, and as a problem file."""

from collections.abc import Sequence

from gridproof.catalogue.guessed import Guessing
from gridproof.core.words import counted, printable


def guess_lines(found: Guessing) -> list[str]:
    guess = found.guess
    sources = [
        *(["the signature"] if guess.signature else []),
        *([counted(guess.samples, "sample")] if guess.samples else []),
    ]
    lines = [
        f"The input, as guessed from {' and '.join(sources)} (ranges start narrow, then widen):",
        *(f"  {line}" for line in guess.plain_lines()),
    ]
    if guess.signature and guess.signature.changed is not None:
        lines.append(f"The answer is {guess.signature.names[guess.signature.changed]}, as the method leaves it.")
    if not guess.samples and not any(value.high.stated for value in guess.values):
        lines.append("With no sample, the ranges are only defaults. Give --sample or --limits to set them.")
    return lines + found.notes


def problem_file(found: Guessing, settings: Sequence[str]) -> str:
    guess = found.guess
    notes = ["gridproof guessed this description. Correct it from the statement, above all these assumptions:"]
    notes += [f"- {line}" for line in guess.assumed(guess.wide)]
    for rival in found.rivals[:1]:
        notes += ["The samples fit this layout just as well:", *(f"  {line}" for line in rival.plain_lines())]
    source = guess.source(guess.wide)
    gap = "\n\n" if settings and source.startswith("def ") else ""
    return "".join(
        [*(f"# {printable(note)}\n" for note in notes), "\n", *(f"{line}\n" for line in settings), gap, source]
    )
