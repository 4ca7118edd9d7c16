"""Turns what the user named into a command that runs it, compiling it once."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from gridproof.core.errors import CompileError, InputError
from gridproof.core.files import decoded, read_source
from gridproof.core.signature import Signature
from gridproof.running import ahead, java, precompiled, sandbox
from gridproof.running.compiler import accepted_flags, compiling_once
from gridproof.running.executable import Executable
from gridproof.running.languages import HARNESS_FOLDER, LANGUAGES, Language, language_of
from gridproof.running.launcher_client import Build
from gridproof.running.leetcode import wrapper
from gridproof.running.leetcode.submission import Submission, submission_in
from gridproof.running.limits import RunLimits
from gridproof.running.neighbours import own_sources

LINES_FILE = "lines"  # In which a warm Python program marks the lines that it reaches.
_PYTHON_FRAMES_A_KILOBYTE = 4
_SHOWN_LINES = 30
_MAC_PAGE, _MOST_MAC_STACK = 2**14, 2**29
_TOOL_VARIABLES = {"gcc": "CC", "g++": "CXX"}
_PROBE_SECONDS = 10
_SHEBANG_BYTES = 256
_MOST_COMPILED_HERE = 2**16  # Bytes.
_NEEDS_AC_LIBRARY = (
    "AtCoder provides ac-library. Download it, and put its `atcoder` folder beside the solution, "
    "or add --flags=-I/path/to/ac-library."
)


def build(
    solution: Path | Sequence[str],
    limits: RunLimits,
    flags: Sequence[str] = (),
    style: str = "auto",
    signature: Signature | None = None,
    python: str | None = None,
) -> Executable:
    """Make a source file, an executable or the words of a command ready to run, in a temporary folder."""
    if not isinstance(solution, Path):
        return Executable(_command(solution), limits, _new_folder())
    if not solution.is_file():
        raise InputError(f"cannot read {solution}: no such file")
    path = solution.absolute()
    ahead.wait_for(path)
    submission = None if style == "stdin" else _submission(path, signature, forced=style == "leetcode")
    if (language := language_of(path)) is None:
        return Executable(_executable_file(path, limits.keeps_to_its_folder), limits, _new_folder())
    folder = _new_folder()
    try:
        recipe = _RECIPES[language.recipe](language, path, limits, Path(folder.name).resolve(), python, submission)
        return Executable(recipe.build(_with_absolute_paths(flags), signature if submission else None), limits, folder)
    except BaseException:
        folder.cleanup()
        raise


def split_words(text: str, flag: str) -> list[str]:
    """Split the value of a command-line `flag` as a shell would."""
    try:
        return shlex.split(text)
    except ValueError as error:
        raise InputError(f"{flag}: {str(error).lower()}") from None


def require_python(name: str) -> None:
    """Refuse an interpreter that does not work, since its complaint would pass for an error in every solution."""
    if not shutil.which(name):
        raise InputError(f"--python: cannot run {name}: no such executable")
    asked = [name, "-S", "-c", "import sys; print(sys.version_info >= (3, 8))"]
    with suppress(OSError, subprocess.TimeoutExpired):
        if subprocess.run(asked, input=b"", capture_output=True, timeout=_PROBE_SECONDS).stdout.strip() == b"True":
            return
    raise InputError(f"--python: {name} is not an interpreter for Python 3.8 or later")


def _new_folder() -> "tempfile.TemporaryDirectory[str]":
    return tempfile.TemporaryDirectory(prefix="gridproof-", ignore_cleanup_errors=True)


def _command(words: Sequence[str]) -> Build:
    if not words:
        raise InputError("--cmd is empty")
    program = shutil.which(words[0])
    if program is None:
        raise InputError(f"cannot run {words[0]}: no such executable")
    for word in words[1:]:  # An interpreter's complaint about a missing file would pass for a runtime error.
        if re.fullmatch(r"[\w./][\w./-]*", word) and language_of(Path(word)) and not os.path.exists(word):
            raise InputError(f"--cmd names {word}, but there is no such file")
    program = os.path.abspath(program)
    readable: list[Path | str] = [
        *sandbox.visible_in(Path.cwd()),
        *sandbox.toolchain_of(program),
        *named_in_flags(words[1:]),
    ]
    return Build([program, *words[1:]], in_users_folder=True, readable=readable)


def named_in_flags(flags: Sequence[str]) -> list[Path]:
    """Return the files and folders that the user's flags name, as in `-I/my/library` or `-cp a.jar:b.jar`."""
    paths = []
    for flag in flags:
        for name in re.sub(r"^(?:-[IL]|-[\w-]+=)", "", flag).split(os.pathsep):
            if name and os.path.exists(name):
                path = Path(name).absolute()
                paths += [path] if path.is_dir() else own_sources(path)
    return paths


def _with_absolute_paths(flags: Sequence[str]) -> list[str]:
    """Rewrite the paths in the user's flags, since a compiler runs in a folder of its own."""
    rewritten = []
    for flag in flags:
        start, name = re.fullmatch(r"(-[IL]|-[\w-]+=|)(.*)", flag, re.DOTALL).groups()  # type: ignore[union-attr]
        is_path = start in ("-I", "-L", "") or os.sep in name
        rewritten.append(start + os.path.abspath(name) if is_path and os.path.exists(name) else flag)
    return rewritten


def _executable_file(path: Path, keep_to_folder: bool) -> Build:
    if not os.access(path, os.X_OK):
        known = " ".join(each.extensions for each in LANGUAGES)
        raise InputError(f"{path.name} is not executable, and its extension is none of {known}; try --cmd")
    with path.open("rb") as file:  # A script may name other files by relative paths.
        first_line = file.readline(_SHEBANG_BYTES)
    if not first_line.startswith(b"#!"):
        return Build([str(path)], readable=[path])
    interpreter = decoded(first_line[2:]).split()[:1]
    readable: list[Path | str] = [*own_sources(path, keep_to_folder)]
    readable += sandbox.toolchain_of(interpreter[0]) if interpreter else []
    if not keep_to_folder:
        readable += sandbox.visible_in(Path.cwd())
    return Build([str(path)], in_users_folder=True, readable=readable)


def _submission(path: Path, signature: Signature | None, forced: bool) -> Submission | None:
    """Return the file as a LeetCode submission, or None if it is a program. Raises if the problem needs another."""
    submission = submission_in(path, signature.method if signature else "", forced, doubtful=not signature)
    if submission and not signature:
        raise InputError(
            f"{path.name} is a class or function that reads no input, as on LeetCode, but this problem's "
            "solutions read standard input. If it does read its input, add --style stdin"
        )
    if submission and signature and not signature.accepts(submission.signature):
        raise InputError(f"{path.name} has {submission.signature}, but the problem needs {signature}")
    if submission and signature and signature.methods:  # Its other methods are helpers, and are never called.
        return submission._replace(members=[each for each in submission.members if each.name in signature.by_name])
    return submission


class _Recipe:
    """Builds one source file by filling in and running its language's commands. A few languages need a subclass."""

    classes_name = "classes"  # Where a compiler for the JVM puts its output.

    def __init__(
        self,
        language: Language,
        path: Path,
        limits: RunLimits,
        folder: Path,
        python: str | None,
        submission: Submission | None,
    ) -> None:
        self.language, self.path, self.folder, self.submission = language, path, folder, submission
        self.limits = limits
        self.judge = limits.judge
        self.home = path.resolve().parent
        self.source = self._source()
        own = own_sources(path.resolve(), limits.keeps_to_its_folder)
        self.readable: list[Path | str] = [*own]
        written = [each for each in sorted(folder.rglob("*")) if each.is_file()]
        self.sources = [*own, *written]  # All that a build reads.
        self.flags: list[str] = []  # Those with which it compiled.
        loader = []
        if submission and language.harness and language.harness.loads_submission:
            loader = [HARNESS_FOLDER / language.harness.file]
        # What a command's {fields} stand for. A list stands for any number of words.
        self.fields: dict[str, object] = {
            "source": self.source,
            "home": self.home,  # The folder of the user's file.
            "folder": folder,  # Our temporary folder.
            "program": folder / "program",
            "harness": HARNESS_FOLDER,
            "loader": loader,  # The script that loads a LeetCode submission.
            "megabytes": max(int(limits.megabytes), 8),
            "stack_kb": min(limits.stack_kilobytes, 2**20),
            "classes": folder / self.classes_name,
            "jvm_stack_kb": limits.jvm_stack_kilobytes,
            "jvm_flags": self.judge.jvm_flags,
            "python": python or sys.executable,
            "frames": limits.stack_kilobytes * _PYTHON_FRAMES_A_KILOBYTE if self.judge.raises_recursion else 0,
        }

    def build(self, flags: Sequence[str], signature: Signature | None) -> Build:
        language = self.language
        named = named_in_flags(flags)
        self.readable += [*named, *self._libraries()]
        if named:  # Those files may change, so the build is not kept.
            self.sources = []
        with self._building_server() as has_server:
            compile_command = self._compile(flags)
            can_be_warm = has_server() and "-static" not in flags
        arguments = self._after_compiling(wrapper.arguments(language, signature) if signature else [])
        command = [*self._filled(language.run), *arguments]
        built = Build(command, language, self.path, signature, compile_command=compile_command, run_with=language.name)
        built = built._replace(readable=[*self.readable, *sandbox.toolchain_of(command[0])])
        if can_be_warm:
            built = built._replace(warm_command=[*self._filled(language.warm), *arguments])
        built = self._described(built)
        if self.judge.name:
            built = built._replace(run_with=f"{built.run_with}, as for {self.judge.name}")
        return built

    def _source(self) -> Path:
        """Return the file to compile: the user's own, or one written in our folder with the same line numbers."""
        if self.submission:
            return wrapper.wrapped(self.language, self.path, read_source(self.path), self.folder, self.submission)
        if self.language.source_name:
            return Path(shutil.copyfile(self.path, self.folder / self.language.source_name))
        return self.path

    def _libraries(self) -> list[Path | str]:
        """Return the folders of packages that it may use: by default, those that npm has installed above it."""
        names = ("node_modules", "package.json") if "node" in self.language.run.split()[:1] else ()
        return [folder / name for folder in (self.home, *self.home.parents) for name in names]

    def _flags_to_try(self) -> list[list[str]]:
        """Return sets of flags to compile with, in turn, until one works."""
        return [self.language.flags.split()]

    def _hint(self, complaints: str) -> str:
        """Return advice for a program that does not compile, if there is any."""
        return ""

    def _after_compiling(self, arguments: list[str]) -> list[str]:
        """Fill the fields that running needs. Return the harness's `arguments` that must follow the command."""
        return arguments

    def _described(self, built: Build) -> Build:
        """Return the build with what a report says of how it is run."""
        return built

    @contextmanager
    def _building_server(self) -> Iterator[Callable[[], bool]]:
        """Build the warm server during the block. The function given waits, and returns whether there is one."""
        template = self.language.compile_warm
        if not template:
            yield lambda: bool(self.language.warm)
        elif not shutil.which(_chosen_tool(template.split()[0])[0]):
            yield lambda: False
        else:
            command = self._filled(template)
            sources = [Path(word) for word in command if word.startswith(str(HARNESS_FOLDER))]
            with compiling_once(command, self.folder, sources, (), is_c=self.language.forks) as complaints:
                yield lambda: complaints() is None

    def _compile(self, users_flags: Sequence[str]) -> list[str]:
        """Compile the source, and return the command that worked. Raises with the first attempt's complaints."""
        first = ""
        for flags in dict.fromkeys(_overridden(defaults, users_flags) for defaults in self._flags_to_try()):
            self.fields["flags"] = self.flags = list(flags)
            if not self.language.compile:
                return []
            command = self._filled(self.language.compile)
            complaints = self._complaints_of(command)
            if complaints is None:
                return command
            first = first or complaints
        first = first.replace(f"{self.folder}{os.sep}", "").replace(f"{self.path.parent}{os.sep}", "")
        lines = [line[:300] for line in first.splitlines()[:_SHOWN_LINES]]
        if sandbox.is_on() and "Permission denied" in first:
            lines.append(f"The sandbox denied the compiler that file. {sandbox.WAY_OUT}")
        if hint := self._hint(first):
            lines.append(hint)
        raise CompileError(f"{self.path.name} does not compile as {self.language.name}:\n" + "\n".join(lines))

    def _complaints_of(self, command: Sequence[str], *also_readable: Path) -> str | None:
        readable = [*self.readable, *also_readable]
        with compiling_once(command, self.folder, self.sources, readable, self.language.is_c) as complaints:
            return complaints()

    def _filled(self, template: str) -> list[str]:
        """Return the words of a command, with its fields filled and its tool found on the PATH."""
        words: list[str] = []
        for word in template.split():
            several = self.fields.get(word[1:-1])
            if isinstance(several, list):
                words += map(str, several)
            else:
                words.append(word.format_map(self.fields))
        words[:1] = _chosen_tool(words[0])
        tool = shutil.which(words[0])
        if tool is None:
            raise CompileError(f"{self.language.name} needs `{words[0]}`, which is not on the PATH")
        return [os.path.abspath(tool), *words[1:]]


class _CRecipe(_Recipe):
    """Adds the judge's flags."""

    @property
    def _compiler(self) -> list[str]:
        return _chosen_tool(self.language.compile.split()[0])

    def _flags_to_try(self) -> list[list[str]]:
        newer = accepted_flags(self._compiler[0], self.judge.newer_c_flags)
        return [[*self.language.flags.split(), *self.judge.c_flags.split(), *newer]]

    def _filled(self, template: str) -> list[str]:
        words = super()._filled(template)
        if template == self.language.compile:
            words += ["-idirafter", str(HARNESS_FOLDER / "include")]  # Only GCC's library has bits/stdc++.h.
            if sys.platform == "darwin":  # There the stack cannot be raised when the program starts.
                stack = min(self.limits.stack_kilobytes * 1024, _MOST_MAC_STACK) // _MAC_PAGE * _MAC_PAGE
                words.append(f"-Wl,-stack_size,{stack:#x}")
        return words

    def _described(self, built: Build) -> Build:
        if sys.platform == "darwin":
            built = built._replace(linked_stack_bytes=min(self.limits.stack_kilobytes * 1024, _MOST_MAC_STACK))
        return built._replace(run_with=shlex.join([*self._compiler, *self.flags]))


class _CppRecipe(_CRecipe):
    """Tries each of the judge's standards, with the precompiled header if there is one."""

    def _complaints_of(self, command: Sequence[str], *also_readable: Path) -> str | None:
        is_gcc = self._compiler == ["g++"]
        folder = precompiled.header_folder(command[0], self.flags, read_source(self.source)) if is_gcc else None
        if folder and super()._complaints_of([*command, f"-I{folder}"], folder) is None:
            return None
        complaints = super()._complaints_of(command)
        if folder and complaints is None:  # The header was to blame.
            precompiled.discard(folder)
        return complaints

    def _flags_to_try(self) -> list[list[str]]:
        [flags] = super()._flags_to_try()
        return [[f"-std={name}", *flags] for name in self.judge.standards]

    def _hint(self, complaints: str) -> str:
        return _NEEDS_AC_LIBRARY if re.search(r"atcoder/\S+(?: No such file| file not found)", complaints) else ""


class _JavaRecipe(_Recipe):
    """Names the file after its public class, and finds the class that has `main`."""

    def _source(self) -> Path:
        return super()._source() if self.submission else java.write_source(read_source(self.path), self.folder)

    def _flags_to_try(self) -> list[list[str]]:
        [flags] = super()._flags_to_try()
        if len(list(self.home.glob("*.java"))) > 1:  # It sees the files beside it only if it needs them.
            return [flags, [f"--source-path={self.home}", *flags]]
        return [flags]

    def _hint(self, complaints: str) -> str:
        mains = java.outline(read_source(self.path)).mains
        return java.NEEDS_JAVA_25 if mains and not any(main.owner for main in mains) else ""

    def _after_compiling(self, arguments: list[str]) -> list[str]:
        wanted = wrapper.JAVA_CLASS if self.submission else self.source.stem
        self.fields["main_class"] = java.main_class(self.source, self.folder / self.classes_name, wanted)
        return arguments


class _KotlinRecipe(_Recipe):
    """Builds a jar, whose manifest names the class that has `main`."""

    classes_name = "program.jar"

    def _after_compiling(self, arguments: list[str]) -> list[str]:
        with ZipFile(self.folder / self.classes_name) as archive:
            named = re.search(r"Main-Class: (\S+)", archive.read("META-INF/MANIFEST.MF").decode())
        if not named:
            raise CompileError("the Kotlin program has no main function")
        self.fields["main_class"] = named[1]
        return arguments


class _PythonRecipe(_Recipe):
    """Hides the packages that the judge lacks, and makes the file in which warm runs mark lines."""

    def _flags_to_try(self) -> list[list[str]]:
        [flags] = super()._flags_to_try()
        flags += self.judge.python_flags.split()
        return [flags] if self.judge.has_packages else [[*flags, "-S"]]

    def _complaints_of(self, command: Sequence[str], *also_readable: Path) -> str | None:
        if self.fields["python"] == sys.executable and _compiles_here(self.source):
            return None
        return super()._complaints_of(command)

    def _libraries(self) -> list[Path | str]:
        python = _python_named(str(self.fields["python"]))
        self.fields["python"] = python.executable  # A shim, as of pyenv, would be slow to start each time.
        return [*python.folders, *sandbox.toolchain_of(python.executable)]

    def _after_compiling(self, arguments: list[str]) -> list[str]:
        self.fields["lines"] = lines = self.folder / LINES_FILE
        lines.write_bytes(bytes(len(self.source.read_bytes().splitlines()) + 1))
        self.fields["call"] = "".join(arguments)
        return []

    def _described(self, built: Build) -> Build:
        interpreter = built.command[0]
        version = _python_named(interpreter).version
        name = " ".join(version).replace("cpython", "CPython").replace("pypy", "PyPy for Python")
        frames = "a raised recursion limit" if self.judge.raises_recursion else "the default recursion limit"
        packages = "its installed packages" if self.judge.has_packages else "the standard library only"
        run_with = f"{name} ({interpreter}), with {frames} and {packages}"
        return built._replace(run_with=run_with, python=version, writable=[self.folder / LINES_FILE])


def _compiles_here(source: Path) -> bool:
    """Tell whether a small Python file compiles. That runs none of it, and saves starting an interpreter."""
    if source.stat().st_size > _MOST_COMPILED_HERE:
        return False
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        compile(source.read_bytes(), source, "exec", dont_inherit=True)
        return True
    return False


class _Python(NamedTuple):
    executable: str
    version: tuple[str, str]  # The implementation and its version.
    folders: list[str]  # Its library and its installed packages.


@cache
def _python_named(name: str) -> _Python:
    """Ask an interpreter where it is installed."""
    if name == sys.executable:  # The sandbox always allows gridproof's own.
        return _Python(name, (sys.implementation.name, sys.version.split()[0]), [])
    asked = (
        "import json, sys; "
        "print(json.dumps([sys.executable, sys.implementation.name, sys.version, "
        "sys.prefix, sys.base_prefix, sys.path]))"
    )
    with tempfile.TemporaryDirectory() as empty:  # It imports from the folder that it starts in.
        said = subprocess.run(
            [os.path.abspath(shutil.which(name) or name), "-E", "-c", asked], cwd=empty, capture_output=True
        ).stdout
    try:
        executable, implementation, version, prefix, base, paths = json.loads(said)
    except ValueError:
        raise InputError(f"{name} is not a Python interpreter that works") from None
    folders = [*sandbox.installation(Path(prefix)), *sandbox.installation(Path(base))]
    folders += [path for path in paths if path.endswith("-packages")]
    return _Python(executable, (implementation, version.split()[0]), folders)


_RECIPES: dict[str, type[_Recipe]] = {
    "plain": _Recipe,
    "c": _CRecipe,
    "c++": _CppRecipe,
    "java": _JavaRecipe,
    "kotlin": _KotlinRecipe,
    "python": _PythonRecipe,
}


def _chosen_tool(name: str) -> list[str]:
    """Return the words that start a tool. The variables CC and CXX name other compilers, perhaps with flags."""
    variable = _TOOL_VARIABLES.get(name, "")
    return split_words(os.environ.get(variable, ""), variable) or [name]


def _overridden(defaults: Sequence[str], flags: Sequence[str]) -> tuple[str, ...]:
    """Return the default flags and then the user's, without any default that the user sets anew."""
    names = {flag.split("=")[0] for flag in flags}
    return (*(flag for flag in defaults if flag.split("=")[0] not in names), *flags)
