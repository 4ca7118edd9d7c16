"""`gridproof init`: write the guess at an input as a problem file, for the user to edit."""

import os
import shlex
import tempfile
from collections.abc import Sequence
from pathlib import Path

from gridproof.core import status
from gridproof.core.errors import InputError
from gridproof.core.words import printable
from gridproof.oracles.check_file import is_check_file
from gridproof.problems.files.loader import load_file
from gridproof.problems.guessed.problem import Clues, Guessing, guessing, signature_of
from gridproof.reading.asking import NoDraft
from gridproof.reading.draft import Draft
from gridproof.reading.statements.settings import Settings
from gridproof.tasks.drafting import Drafter
from gridproof.tasks.guessing import clues_in, with_settings
from gridproof.tasks.request import Request
from gridproof.tasks.screen import Screen
from gridproof.tasks.vet.gate import vetted
from gridproof.tasks.views.guesses import doubt_lines, guess_lines


def run(request: Request, screen: Screen) -> int:
    solution = request.names[0] if request.names else None
    out = Path(request.out)
    if os.path.lexists(out):
        raise InputError(f"{out} already exists; remove it, or name another file with --out")
    clues = clues_in(request, solution)
    request = with_settings(request, clues.statement.settings, is_method=bool(signature_of(clues)))
    draft, lines = _asked(request, clues, screen) or _by_rules(request, clues)
    with out.open("x", encoding="utf-8") as file:
        file.write(draft.source)
    lines.append(f"Wrote {out}.")
    if _has_check_file(request):
        lines.append(f"Paste check() from {request.checker} into it, to take all that read() returns and then answer.")
    elif not request.against and "def brute" not in draft.source:
        lines.append("It has no oracle yet: add a brute() function, or a REFERENCE.")
    hunt = shlex.join(["gridproof", "hunt", str(out), solution or "SOLUTION"])
    screen.say([*lines, f"Correct it from the statement, check it with `gridproof vet`, then run: {hunt}"])
    return status.HOLDS


def _asked(request: Request, clues: Clues, screen: Screen) -> tuple[Draft, list[str]] | None:
    """Return a model's draft with the flags as settings, or None if none is asked for or passes the gate."""
    if not request.ask:
        return None
    try:
        draft = Drafter(request, clues, screen).saved(is_second=False).draft
    except NoDraft as error:
        screen.warn(f"{error}. The rules take over")
        return None
    notes = ["# A language model drafted this file. It is run with your rights, so read it first."]
    settings = _setting_lines(request._replace(tolerance=None, any_order=0), Settings())
    lines = ["It does not keep these rules:", *doubt_lines(draft.doubts)] if draft.doubts else []
    return draft._replace(source="\n".join([*notes, *settings, draft.source])), lines


def _by_rules(request: Request, clues: Clues) -> tuple[Draft, list[str]]:
    """Return the guess as a draft, with what the gate says of its `read`."""
    found = guessing(clues, signature_of(clues), clues.samples)
    guess, lines = found.guess, guess_lines(found, with_doubts=True)
    if found.rivals:
        lines.append("Another layout fits the samples just as well; the file's first lines show it.")
    with tempfile.TemporaryDirectory(prefix="gridproof-") as folder:
        (path := Path(folder, "guess.py")).write_text(guess.source(guess.wide), "utf-8")
        for complaint in vetted(str(path), load_file(str(path)), clues.samples).complaints:
            lines.append(f"It needs work: {complaint.partition(': ')[2].splitlines()[0]}.")
    source = _problem_file(found, _setting_lines(request, clues.statement.settings))
    return Draft(source, tuple(guess.doubts), tuple(guess.assumed(guess.wide))), lines


def _has_check_file(request: Request) -> bool:
    return bool(request.checker and is_check_file(Path(request.checker)))


def _setting_lines(request: Request, stated: Settings) -> list[str]:
    """Return the flags and the statement's limits as a problem file's settings."""
    lines, program = [], None if _has_check_file(request) else request.checker
    for name, path in {"REFERENCE": request.against, "CHECKER": program}.items():
        if path:
            lines.append(f"{name} = {os.path.relpath(path, Path(request.out).parent)!r}")
    if request.tolerance:
        lines.append(f"TOLERANCE = {request.tolerance!r}")
    elif stated.error_kind and not request.checker:
        lines.append(f"# The statement allows only the {stated.error_kind} error. To refuse the other, write check().")
        lines.append(f"TOLERANCE = {stated.tolerance!r}")
    if request.any_order:
        lines.append("ANY_ORDER = 'inside'" if request.any_order > 1 else "ANY_ORDER = True")
    if stated.seconds:
        lines.append(f"TIME_LIMIT = {stated.seconds:g}")
    if stated.megabytes:
        lines.append(f"MEMORY_LIMIT = {stated.megabytes:g}")
    return lines


def _problem_file(found: Guessing, settings: Sequence[str]) -> str:
    guess = found.guess
    assumed = [f"- {line}" for line in guess.assumed(guess.wide)]
    ending = ", above all these assumptions:" if assumed else "."
    notes = [f"gridproof guessed this description. Correct it from the statement{ending}", *assumed]
    if guess.doubts:
        notes += ["It does not keep to all of these rules, which inp.require can add:", *doubt_lines(guess.doubts)]
    if found.rivals:
        notes.append("The samples fit this layout just as well:")
        notes += [f"  {line}" for line in found.rivals[0].plain_lines()]
    lines = [*(f"# {printable(note)}" for note in notes), "", *settings]
    source = guess.source(guess.wide)
    if settings and source.startswith("def "):
        lines += ["", ""]
    return "\n".join([*lines, source])
