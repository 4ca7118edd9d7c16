"""`gridproof vet`: test a problem file, whoever wrote it."""

from dataclasses import asdict
from pathlib import Path

from gridproof.core import status
from gridproof.core.errors import InputError
from gridproof.core.files import read_text
from gridproof.core.words import indented
from gridproof.oracles.jury import Jury
from gridproof.oracles.overrides import with_reference
from gridproof.problems.files.loader import load_file
from gridproof.reading.draft import Draft
from gridproof.tasks.guessing import clues_in
from gridproof.tasks.request import Request
from gridproof.tasks.screen import Screen
from gridproof.tasks.vet.gate import Vetting, vetted


def run(request: Request, screen: Screen) -> int:
    path = request.problem
    draft = Draft.of(read_text(path))
    samples = clues_in(request, None).samples
    try:
        problem = load_file(path)
    except InputError as error:
        vetting = Vetting([str(error)])
    else:
        if request.against:
            problem = with_reference(problem, Path(request.against))
            Jury(problem).prepare()  # A reference that does not compile is no fault of the file's.
        vetting = vetted(path, problem, samples)
    vetting.unchecked += [f"By its own account, it does not keep this rule: {doubt}" for doubt in draft.doubts]
    screen.say(vetting_lines(path, vetting))
    screen.say_json({"problem": path, "verdict": "failed" if vetting.complaints else "passed", **asdict(vetting)})
    return status.REFUTED if vetting.complaints else status.HOLDS


def vetting_lines(path: str, vetting: Vetting) -> list[str]:
    if vetting.complaints:
        return [f"FAILED: {path} has faults.", *"\n".join(vetting.complaints).splitlines()]
    lines = [f"No fault was found in {path}.", *(f"  {line}" for line in [*vetting.checked, *vetting.unchecked])]
    lines.append("Only you can tell whether it allows just the legal inputs. Check these against the statement:")
    return lines + [line for text in vetting.inputs for line in ("", *indented(text))]
