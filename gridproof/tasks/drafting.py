"""`--ask`: have a language model draft the problem file, and repair it until it passes the gate."""

import hashlib
import json
import resource
import tempfile
import time
from dataclasses import asdict
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from gridproof.core.errors import InputError
from gridproof.core.files import read_source
from gridproof.core.problem import Problem
from gridproof.inputs.tests import Test
from gridproof.oracles.overrides import with_reference
from gridproof.problems.drafted import Drafted, load_draft
from gridproof.problems.guessed.problem import Clues, name_of, sample_tests, signature_of, with_stated_limits
from gridproof.reading import asking
from gridproof.reading.asking import NoDraft
from gridproof.reading.draft import Draft, source_in
from gridproof.running import tools
from gridproof.running.build import build, split_words
from gridproof.running.child import Child, Died, stop_all, stop_by_exception
from gridproof.running.launcher_client import nursery
from gridproof.running.limits import TOOL_LIMITS
from gridproof.tasks.confining import confine, lasting_folder
from gridproof.tasks.paths import require_writable_folder
from gridproof.tasks.request import FAILURES, Request
from gridproof.tasks.screen import Screen
from gridproof.tasks.vet.gate import Vetting, vetted

_REPAIRS = 3
_GATE_SECONDS = 90
_GATE_BYTES = 4 * 2**30
_TYPICAL_SECONDS = 60  # For the progress bar.
_NO_BLOCK = "The reply has no fenced `python` block."


class Saved(NamedTuple):
    """A draft that has passed the gate, and its file."""

    path: Path
    draft: Draft


class Drafter:
    """Gets the drafts for one statement: those that were saved, or else new ones."""

    def __init__(self, request: Request, clues: Clues, screen: Screen) -> None:
        self._request, self._clues, self._screen = request, clues, screen
        self._command = split_words(request.ask or "", "--ask")
        if not self._command:
            raise InputError("--ask is empty")
        self._folder = Path(FAILURES if request.command == "init" else request.out)
        require_writable_folder(self._folder)
        self._signature = signature_of(clues)
        self._needs_brute = not request.against

    def saved(self, is_second: bool) -> Saved:
        """Return a draft that passes. Raises NoDraft, or InputError if the user has edited one and it fails."""
        clues = self._clues
        key = [" ".join(clues.statement.text.split()), str(self._signature), is_second or self._needs_brute]
        digest = hashlib.sha256(json.dumps(key).encode()).hexdigest()[:8]
        path = self._folder / f"{'second-' if is_second else ''}draft-{digest}.py"
        stamp = path.with_name(f".{path.stem}.vetted")
        if not path.is_file():
            source = self._drafted(path, is_second)
            self._folder.mkdir(parents=True, exist_ok=True)
            path.write_text(source, "utf-8")
        else:
            source = read_source(path)
            is_vetted = stamp.is_file() and read_source(stamp) == _digest(source)
            if not is_vetted and (complaints := self._complaints(path.name, source, is_second)):
                raise InputError("\n".join([f"mend {path}, or delete it to have it drafted again:", *complaints]))
        stamp.write_text(_digest(source))
        return Saved(path, Draft.of(source))

    def _drafted(self, path: Path, is_second: bool) -> str:
        clues, title = self._clues, "a second draft" if is_second else "a draft"
        others = [
            each for each in clues.samples if " ".join(each.text.split()) not in " ".join(clues.statement.text.split())
        ]
        prompt = first = asking.prompt_for(clues.statement.text, others, self._needs_brute, is_second)
        self._screen.say([f"Asking {self._command[0]} for {title} of the problem file."])
        for repair in range(_REPAIRS + 1):
            doing = f"waiting for repair {repair} of {_REPAIRS}" if repair else f"waiting for {title}"
            reply = asking.reply_to(self._command, prompt, partial(self._progress, doing))
            source = source_in(reply)
            whole = f"SIGNATURE = {str(self._signature)!r}\n{source}" if self._signature else source
            complaints = self._complaints(path.name, whole, is_second) if source and whole else [_NO_BLOCK]
            if whole and not complaints:
                return whole
            self._screen.say([f"  Turned away: {complaints[0].splitlines()[0]}"])
            prompt = asking.repair_prompt(first, whole if source else None, complaints)
        raise NoDraft(f"nothing that {self._command[0]} wrote for {title} passed the gate in {_REPAIRS + 1} tries")

    def _progress(self, doing: str, seconds: float) -> None:
        self._screen.progress(doing, seconds / (seconds + _TYPICAL_SECONDS))

    def _complaints(self, name: str, source: str, is_second: bool) -> list[str]:
        """Vet a draft in a confined process. The complaints name no folder or program of the user's."""
        with tempfile.TemporaryDirectory(prefix="gridproof-") as folder:
            path = Path(folder, name)
            path.write_text(source, "utf-8")
            child = Child(partial(self._vet, path, source, is_second))
            started = time.monotonic()
            try:
                while not child.has_message(0.1):
                    if child.is_stuck() or time.monotonic() > started + _GATE_SECONDS:
                        return [f"{name}: its code does not stop"]
                    self._progress("vetting", time.monotonic() - started)
                complaints = json.loads(child.receive_bytes())["complaints"]
            except (Died, ValueError):
                return [f"{name}: its code ended the process; it may need too much memory"]
            finally:
                stop_all([child], 1)
        complaints = [str(each).replace(f"{folder}/", "") for each in complaints]
        return (
            [each.replace(Path(self._request.against).name, "the reference") for each in complaints]
            if self._request.against
            else complaints
        )

    def _vet(self, path: Path, source: str, is_second: bool, pipe: Connection) -> None:
        stop_by_exception()
        confine(self._request, path.parent, [])
        nursery()  # Before the limit on memory, which programs must not inherit.
        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        if hard == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (_GATE_BYTES, hard))
        try:
            problem = load_draft(str(path), source)
            if self._needs_brute and not is_second and not (problem.oracles or self._request.checker):
                raise InputError(f"{path}: there is no reference, so it must define brute()")
            if self._clues.reference and not is_second:
                problem = with_reference(problem, self._clues.reference)
            vetting = vetted(str(path), problem, self._clues.samples)
        except InputError as error:
            vetting = Vetting([str(error)])
        pipe.send_bytes(json.dumps(asdict(vetting)).encode())


def _digest(source: str) -> str:
    return hashlib.sha256(source.encode()).hexdigest()


def drafted_problem(request: Request, clues: Clues, screen: Screen) -> tuple[Problem[Test], list[str]]:
    """Return the problem of a draft, and lines about it. From then on this process is confined. Raises NoDraft."""
    if request.assume or request.max_value or request.generator or request.interactor:
        raise InputError(
            "--ask cannot be combined with --assume, --max-value, --generator or --interactor; edit the draft"
        )
    if clues.reference:  # One that does not compile is not the model's to mend.
        build(clues.reference, TOOL_LIMITS, signature=signature_of(clues)).remove()
    drafter = Drafter(request, clues, screen)
    first = drafter.saved(is_second=False)
    try:
        second = drafter.saved(is_second=True)
    except NoDraft as error:
        screen.warn(f"{error}, so a failure on a new input is only a suspect")
        second = None
    confine(request, lasting_folder(), [Path(request.out)])
    problem = load_draft(str(first.path), first.draft.source)
    problem = with_stated_limits(problem._replace(name=name_of(clues, problem.signature)), clues)
    if request.max_size:
        problem = problem.resized(request.max_size)
    if clues.validator:
        accepts, write = tools.validator(clues.validator), problem.notation.write
        problem = problem._replace(validator=lambda test: accepts(write([test])))
    samples = [test for sample in clues.samples for test in sample_tests(problem.notation, sample)]
    confirming = second and load_draft(str(second.path), second.draft.source)
    assumptions = Drafted(str(first.path), first.draft, problem, confirming, samples)
    lines = [f"The problem is as a language model drafted it in {first.path}, which you can read and edit."]
    return problem._replace(assumptions=assumptions), lines
