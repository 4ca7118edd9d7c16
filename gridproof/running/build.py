"""Turn what the user named into a command, compiling it once."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from gridproof.core.errors import CompileError, InputError
from gridproof.core.files import read_text
from gridproof.core.signature import Signature
from gridproof.running import sources
from gridproof.running.executable import Executable
from gridproof.running.languages import LANGUAGES, Build, Language, RunLimits, language_of
from gridproof.running.leetcode import wrapping
from gridproof.running.leetcode.submission import Submission, submission_in

COMPILE_SECONDS = 120
_PYTHON_FRAMES_A_KILOBYTE = 4
_SHOWN_LINES = 30


def build(
    solution: Path | Sequence[str],
    limits: RunLimits,
    flags: Sequence[str] = (),
    style: str = "auto",
    signature: Signature | None = None,
) -> Executable:
    """A source file, an executable or the words of a command, ready to run in a temporary folder."""
    folder = tempfile.TemporaryDirectory(prefix="gridproof-", ignore_cleanup_errors=True)
    try:
        if isinstance(solution, Path):
            built = _build_file(solution, limits, flags, style, signature, Path(folder.name))
        else:
            built = _command(solution)
    except BaseException:
        folder.cleanup()
        raise
    return Executable(built, limits, folder)


def split_words(text: str, flag: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise InputError(f"{flag}: {str(error).lower()}") from None


def _command(words: Sequence[str]) -> Build:
    if not words:
        raise InputError("--cmd is empty")
    program = shutil.which(words[0])
    if program is None:
        raise InputError(f"cannot run {words[0]}: no such executable")
    for word in words[1:]:  # Or the interpreter's complaint would pass for a runtime error.
        if re.fullmatch(r"[\w./][\w./-]*", word) and language_of(Path(word)) and not os.path.exists(word):
            raise InputError(f"--cmd names {word}, but there is no such file")
    # The program runs in a scratch folder, so words that name files here are made absolute.
    arguments = [os.path.abspath(word) if os.path.exists(word) else word for word in words[1:]]
    return Build([os.path.abspath(program), *arguments])


def _build_file(
    path: Path, limits: RunLimits, flags: Sequence[str], style: str, signature: Signature | None, folder: Path
) -> Build:
    if not path.is_file():
        raise InputError(f"cannot read {path}: no such file")
    path = path.absolute()
    submission = None if style == "stdin" else _submission(path, signature, forced=style == "leetcode")
    language = language_of(path)
    if language is None:
        if os.access(path, os.X_OK):
            return Build([str(path)])
        known = " ".join(each.extensions for each in LANGUAGES)
        raise InputError(f"{path.name} is not executable, and its extension is none of {known}; try --cmd")

    text, source = read_text(str(path), errors="replace"), path  # A comment may be in any encoding.
    if submission:
        source = wrapping.wrapped(language, path, text, folder, submission)
    elif language.name == "Java":
        source = sources.written_as_java(text, sources.code_only(language, text), folder)
    defaults = _overridden(language.flags.split(), language.harness_flags.split() if submission else [])
    fields = {"flags": _overridden(defaults, flags), "source": [str(source)]}
    values = {
        "home": path.parent,
        "folder": folder,
        "program": folder / "program",
        "python": sys.executable,
        "harness": sources.HARNESS_FOLDER,
        "megabytes": max(int(limits.megabytes), 8),
        "stack_kb": min(limits.stack_kilobytes, 2**20),  # Java's greatest.
        "frames": limits.stack_kilobytes * _PYTHON_FRAMES_A_KILOBYTE,
    }
    _compile(language, _filled(language, language.compile, fields, values), path, folder)
    if language.name == "Java":
        values["main_class"] = sources.java_main_class(folder, wrapping.JAVA_CLASS if submission else source.stem)
    if submission and source == path:
        fields["source"].insert(0, str(sources.HARNESS_FOLDER / language.harness))
    command = _filled(language, language.run, fields, values)
    if not (submission and signature):
        return Build(command, None, language.runtime_megabytes, language.runtime_stack_bytes)
    command += wrapping.arguments(language, signature)
    return Build(command, signature, language.runtime_megabytes, language.runtime_stack_bytes)


def _submission(path: Path, signature: Signature | None, forced: bool) -> Submission | None:
    submission = submission_in(path, signature.method if signature else "", forced, doubtful=not signature)
    if submission and not signature:
        raise InputError(
            f"{path.name} is a class or function that reads no input, as on LeetCode, but this problem's "
            "solutions read standard input. If it does read its input, add --style stdin"
        )
    if submission and signature and not signature.accepts(submission.signature):
        raise InputError(f"{path.name} has {submission.signature}, but the problem needs {signature}")
    return submission


def _overridden(defaults: list[str], flags: Sequence[str]) -> list[str]:
    names = {flag.split("=")[0] for flag in flags}
    return [*(flag for flag in defaults if flag.split("=")[0] not in names), *flags]


def _filled(language: Language, template: str, fields: dict[str, list[str]], values: dict[str, object]) -> list[str]:
    words: list[str] = []
    for word in template.split():
        words += fields[word[1:-1]] if word[1:-1] in fields else [word.format_map(values)]
    tool = shutil.which(words[0])
    if tool is None:
        raise CompileError(f"{language.name} needs `{words[0]}`, which is not on the PATH")
    return [os.path.abspath(tool), *words[1:]]


def _compile(language: Language, command: list[str], path: Path, folder: Path) -> None:
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env={**os.environ, "TMPDIR": str(folder)},
        start_new_session=True,
    ) as compiler:
        try:
            messages = compiler.communicate(timeout=COMPILE_SECONDS)[0].decode(errors="replace")
        except subprocess.TimeoutExpired:
            raise CompileError(f"compiling {path.name} took more than {COMPILE_SECONDS} s") from None
        finally:
            with suppress(OSError):
                os.killpg(compiler.pid, signal.SIGKILL)
    if compiler.returncode:
        messages = messages.replace(f"{folder}{os.sep}", "").replace(f"{path.parent}{os.sep}", "")
        shown = "\n".join(line[:300] for line in messages.splitlines()[:_SHOWN_LINES])
        raise CompileError(f"{path.name} does not compile as {language.name}:\n{shown}")
