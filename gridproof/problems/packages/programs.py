"""A package's programs, each a source file, a folder of them, a folder with scripts, or a checktestdata script."""

import os
import re
import shutil
import sys
import tempfile
import weakref
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from gridproof.core.conventions import EITHER, KATTIS, Meaning
from gridproof.core.errors import InputError
from gridproof.core.files import read_source
from gridproof.core.verdicts import Verdict
from gridproof.running import sources
from gridproof.running.build import build
from gridproof.running.compiler import complaints_of, make_runnable
from gridproof.running.executable import Executable
from gridproof.running.languages import language_of
from gridproof.running.launcher_client import Build
from gridproof.running.limits import TOOL_LIMITS

_USUAL_SUFFIXES = {".C": ".cpp", ".py3": ".py"}  # The format allows these extensions too.
_COMPILED_TOGETHER = (".c", ".cc", ".cpp", ".cxx", ".c++", ".go", ".kt")  # A compiler must be given every such file.
_CONSTANT = re.compile(r"\{\{([\w.]+)\}\}")


def with_constants(text: str, constants: Mapping[str, str]) -> str:
    """Return the text with the value of each `{{name}}` that is among the constants."""
    return _CONSTANT.sub(lambda found: constants.get(found[1], found[0]), text)


def is_runnable(validator: Path) -> bool:
    """Return whether this is a program, unlike a file that was put aside as `validator.ctd.TOOSLOW`."""
    if validator.is_dir() or validator.suffix in (".ctd", *_USUAL_SUFFIXES) or language_of(validator):
        return True
    if not os.access(validator, os.X_OK):
        return False
    return not validator.suffix or validator.read_bytes().startswith(b"#!")


def obstacle(submission: Path, constants: Mapping[str, str]) -> str:
    """Say why a submission cannot be run as it lies in the package, or return ""."""
    files = _files_of(submission)
    if odd := [path.suffix for path in files if path.suffix in _USUAL_SUFFIXES]:
        return f"the extension {odd[0]} is not supported in a solution"
    if any(_has_constants(path, constants) for path in files):
        return "{{constants}} are not supported in a solution"
    if len([path for path in files if path.suffix in _COMPILED_TOGETHER]) > 1:
        return "a folder of sources that are compiled together is not supported"
    try:
        main = main_file(submission)
    except InputError as error:
        return str(error)
    if not language_of(main):
        return "it is in no known language"
    return "Python 2 is not supported" if re.match(r"#!.*python2", read_source(main)) else ""


def _files_of(program: Path) -> list[Path]:
    return sorted(filter(Path.is_file, program.rglob("*"))) if program.is_dir() else [program]


def _has_constants(path: Path, constants: Mapping[str, str]) -> bool:
    return bool(constants) and any(name in constants for name in _CONSTANT.findall(path.read_text("latin-1")))


def main_file(program: Path) -> Path:
    """Return the program itself or, of a folder, the source that starts it."""
    if not program.is_dir():
        return program
    files = [path for path in sorted(program.iterdir()) if path.is_file() and language_of(path)]
    named = [path for path in files if path.stem.lower() in ("main", "__main__")]
    mains = named or (files if len(files) == 1 else list(filter(_runs_by_itself, files)))
    if len(mains) != 1:
        raise InputError(f"cannot tell which file in {program} is the program; call it main")
    return mains[0]


def _runs_by_itself(path: Path) -> bool:
    language = language_of(path)
    return bool(language and sources.runs_by_itself(language, read_source(path)))


def tool(program: Path, constants: Mapping[str, str]) -> Executable:
    """Build a validator or an interactor."""
    if (program / "run").is_file() or (program / "build").is_file():
        return _scripted(program, constants)
    if not any(path.suffix in _USUAL_SUFFIXES or _has_constants(path, constants) for path in _files_of(program)):
        return _from_source(program)
    folder = tempfile.TemporaryDirectory(prefix="gridproof-", ignore_cleanup_errors=True)
    copy = _copied(program, Path(folder.name, program.name), constants)
    for path in _files_of(copy):
        renamed = path.rename(path.with_suffix(_USUAL_SUFFIXES.get(path.suffix, path.suffix)))
    executable = _from_source(copy if program.is_dir() else renamed)
    weakref.finalize(executable, folder.cleanup)
    return executable


def _copied(program: Path, copy: Path, constants: Mapping[str, str]) -> Path:
    """Copy a program to where it may be changed, and fill in its constants."""
    if program.is_dir():
        shutil.copytree(program, copy, copy_function=shutil.copyfile)
    else:
        shutil.copyfile(program, copy)
    for path in (copy, *copy.rglob("*")):
        path.chmod(0o700)
    for path in _files_of(copy):
        if _has_constants(path, constants):
            path.write_text(with_constants(read_source(path), constants), "utf-8")
    return copy


def _from_source(program: Path) -> Executable:
    if program.suffix == ".ctd":
        return build([sys.executable, "-P", "-m", "checktestdata", str(program.absolute())], TOOL_LIMITS)
    main = main_file(program)
    language = language_of(main)
    beside = sorted(program.iterdir()) if program.is_dir() and language and language.is_c else []
    others = [str(path.absolute()) for path in beside if path != main and language_of(path) is language]
    return build(main, TOOL_LIMITS, others, style="stdin")


def _scripted(program: Path, constants: Mapping[str, str]) -> Executable:
    """Build a program that has its own scripts. `build` writes beside itself, so it runs in a copy."""
    folder = tempfile.TemporaryDirectory(prefix="gridproof-", ignore_cleanup_errors=True)
    copy = _copied(program, Path(folder.name, "program"), constants)
    if (copy / "build").is_file():
        if (complaints := complaints_of([str(copy / "build")], copy)) is not None:
            raise InputError(f"{program / 'build'} failed:\n{complaints[-2000:].rstrip()}")
        make_runnable(copy.iterdir())  # A script does not say what it makes.
    if not os.access(copy / "run", os.X_OK):
        raise InputError(f"{program} has no `run` after it is built")
    return Executable(Build([str(copy / "run")]), TOOL_LIMITS, folder)


class Validators:
    """A package's input validators. An input is legal if all accept it, with the flags of one group of tests."""

    def __init__(
        self,
        programs: Sequence[Path],
        flags: Sequence[Sequence[Sequence[str]]],
        texts: Sequence[str],
        constants: Mapping[str, str],
    ) -> None:
        """`flags` has, for each program, those of each group. `texts` are tests of the package.

        Asking every group about each input would be slow, so a later one is used only if some text needs it.
        """
        self._programs, self._executables = programs, [tool(program, constants) for program in programs]
        first, *others = dict.fromkeys(tuple(map(tuple, group)) for group in zip(*flags, strict=True))
        self._groups, rejected = [first], [text for text in texts if self._complaint(text, first)]
        for group in others:
            if rejected != (left := [text for text in rejected if self._complaint(text, group)]):
                self._groups, rejected = [*self._groups, group], left
        if len(rejected) == len(texts):
            raise InputError(f"the package's own tests are rejected by {self._complaint(texts[0], first)}")
        legal = next(text for text in texts if text not in rejected)
        self._may_be_warm = not all(self._complaint(legal, group, may_be_warm=True) for group in self._groups)
        self.accepts = lru_cache(maxsize=256)(self._accepts)

    def _accepts(self, text: str) -> bool:
        return not all(self._complaint(text, group, self._may_be_warm) for group in self._groups)

    def _complaint(self, text: str, group: Sequence[Sequence[str]], may_be_warm: bool = False) -> str:
        """Return what the first validator to reject the text says, or else ""."""
        for program, executable, flags in zip(self._programs, self._executables, group, strict=True):
            is_script = program.suffix == ".ctd"
            language = executable.build.language
            # Starting Python for each input would take most of a search's time. A warm run has no arguments.
            if may_be_warm and language and language.validates_warm and not flags:
                [run] = executable.run_warm([text], TOOL_LIMITS.seconds)
            else:
                run = executable.run(text, arguments=() if is_script else flags)
            if run.crash and run.crash.verdict != Verdict.RE:
                raise InputError(f"the validator {program} did not finish. {run.crash.message}")
            if run.meaning(EITHER if is_script else KATTIS) is not Meaning.ACCEPTED:
                said = " ".join(f"{run.errors or run.output} {run.crash.hint if run.crash else ''}".split())[-300:]
                return (
                    f"{program}, which ends with status {run.status}, not {KATTIS.status_for(Meaning.ACCEPTED)}. {said}"
                )
        return ""
