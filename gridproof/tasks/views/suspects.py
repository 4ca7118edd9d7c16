"""Why a suspect is no verdict, and how the user can settle it."""

from collections.abc import Sequence

from gridproof.core.words import listed
from gridproof.search.results import Doubt, Unsure
from gridproof.tasks.views.guesses import doubt_lines

_REMEDIES = {
    Unsure.RULE: "If it breaks a rule: add --assume '{expression}', or edit what `init` writes from these flags.",
    Unsure.INPUT: "Give the --statement or its --limits, or edit what `init` writes from these flags.",
    Unsure.READING: "Check the input against the statement.",
    Unsure.REFERENCE: "If the input is legal, mend the reference, or hunt without it.",
    Unsure.DRAFT: "Read the draft. If it is right, name it as the problem: gridproof hunt DRAFT SOLUTION.",
    Unsure.ANSWER: "Give a --checker.",
    Unsure.ROUNDING: "If the judge allows an error, give a --tolerance.",
    Unsure.TIME: "Give the judge's --time-limit.",
    Unsure.MEMORY: "Give the judge's --memory-limit.",
    Unsure.OUTPUT: "Give the judge's --output-limit.",
}
_TRUST = "If the guess is right as it stands, --trust-guess gives the verdict."
_SHOWN_NAMES = 8


def settling_lines(doubts: Sequence[Doubt], names: Sequence[str] = ()) -> list[str]:
    """List each doubt once, and then what would settle them. `names` are those of the input's values."""
    doubts = list(dict.fromkeys(doubts))
    lines = [doubt.text for doubt in doubts if doubt.about is not Unsure.RULE]
    if rules := [doubt.text for doubt in doubts if doubt.about is Unsure.RULE]:
        lines += ["These were not understood in full, so check the input against them:", *doubt_lines(rules)]
    expression = f"a Python expression over {listed(names[:_SHOWN_NAMES])}" if names else "a Python expression"
    remedies = [_REMEDIES[about] for about in dict.fromkeys(doubt.about for doubt in doubts) if about in _REMEDIES]
    if remedies:
        if not any(doubt.about in (Unsure.ANSWER, Unsure.MACHINE, Unsure.REFERENCE) for doubt in doubts):
            remedies.append(_TRUST)
        lines += ["To settle it:", *(f"  {line.format(expression=expression)}" for line in remedies)]
    return lines
