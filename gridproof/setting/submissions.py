"""Where and under what name a solution lies in a package."""

from collections.abc import Collection
from pathlib import Path

from gridproof.core.files import read_text
from gridproof.core.verdicts import Verdict
from gridproof.running import java
from gridproof.running.languages import language_of
from gridproof.setting.carrying import needed_files
from gridproof.setting.scripts import legal_name

_FOLDERS = {
    Verdict.WA: "wrong_answer",
    Verdict.TLE: "time_limit_exceeded",
    Verdict.RE: "run_time_error",
    Verdict.MLE: "run_time_error",
}


def obstacle(path: Path, is_leetcode: bool) -> str | None:
    """Why a Kattis judge cannot run this solution."""
    if is_leetcode:
        return "it is a LeetCode submission, and a Kattis judge runs only programs that read standard input"
    if not language_of(path):
        return "it is not source code"
    if path.suffix.lower() == ".java" and java.outline(read_text(str(path), errors="replace")).package:
        return "it has a `package` line, and the Kattis tools look for its class outside any package"
    main, *others = needed_files(path, with_data=False)
    far = [other for other in others if other.parent != main.parent or legal_name(other.name) != other.name]
    return f"it needs {far[0].name} in a way that a submission cannot; make it one file" if far else None


def verdict_folder(verdicts: Collection[Verdict], legacy: bool) -> str | None:
    """The legacy format goes by the first failure. In the later one, every failure must suit the folder."""
    folders = list(dict.fromkeys(_FOLDERS.get(verdict) for verdict in verdicts))
    if not folders:
        return "accepted"
    return folders[0] if legacy or (len(folders) == 1 and folders[0]) else "rejected"


def submission_files(path: Path, taken: Collection[str]) -> tuple[str, dict[str, bytes]]:
    """Its name, and its files by their paths from the verdict's folder."""
    main, *others = needed_files(path, with_data=False)
    if main.suffix.lower() != ".java" and not others:
        name = legal_name(main.stem + main.suffix.lower(), taken)
        return name, {name: main.read_bytes()}
    name = legal_name(main.stem.replace(".", "-"), taken)
    entry = _java_class(main) + ".java" if main.suffix.lower() == ".java" else "main" + main.suffix.lower()
    return name, {f"{name}/{each.name}": each.read_bytes() for each in others} | {f"{name}/{entry}": main.read_bytes()}


def _java_class(path: Path) -> str:
    """The top-level class that has `main`. Judges run the class that the file is named after."""
    mains = java.outline(read_text(str(path), errors="replace")).mains
    return (mains[0].owner.partition("$")[0] if mains else "") or "Main"
