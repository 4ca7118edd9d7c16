"""How each language is compiled and run. To add one, add a row to LANGUAGES."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from gridproof.core.errors import InputError
from gridproof.core.problem import Limits
from gridproof.core.signature import Signature

_LEAST_STACK_KILOBYTES = 256


@dataclass(frozen=True)
class RunLimits:
    seconds: float
    megabytes: float
    stack_kilobytes: int
    output_megabytes: float

    @classmethod
    def of(
        cls,
        limits: Limits,
        seconds: float | None = None,
        megabytes: float | None = None,
        stack_megabytes: float | None = None,
        output_megabytes: float | None = None,
    ) -> "RunLimits":
        """The problem's limits, but for those given. Judges give the whole memory limit as stack."""
        megabytes = megabytes or limits.megabytes
        stack_kilobytes = int((stack_megabytes or megabytes) * 1024)
        if stack_kilobytes < _LEAST_STACK_KILOBYTES:  # Runtimes would fail to start, and the solution be blamed.
            raise InputError(f"the stack must be at least {_LEAST_STACK_KILOBYTES}K")
        return cls(seconds or limits.seconds, megabytes, stack_kilobytes, output_megabytes or 64)


# For a reference, a checker, a generator or a validator.
TOOL_LIMITS = RunLimits(seconds=10, megabytes=2048, stack_kilobytes=512 * 1024, output_megabytes=256)


class Build(NamedTuple):
    command: list[str]
    signature: Signature | None = None  # Of a LeetCode submission, which is wrapped to answer any number of calls.
    runtime_megabytes: int = 0
    runtime_stack_bytes: int = 0


@dataclass(frozen=True)
class Language:
    """Commands are split at spaces before their {fields} are filled, so a path stays one word."""

    name: str
    extensions: str
    compile: str
    run: str
    flags: str = ""  # Where a command has {flags}, these come first and then the user's.
    harness: str = ""  # The file in harness/ that runs a LeetCode submission.
    harness_flags: str = ""  # For such a submission, these replace flags of the same name.
    runtime_megabytes: int = 0  # What a virtual machine needs beyond the heap, which has its own limit.
    runtime_stack_bytes: int = 0  # Room for it to notice an overflow and report it.


_JUDGE_FLAGS = "-O2 -DONLINE_JUDGE"

LANGUAGES = (
    Language(
        "C",
        ".c",
        "gcc {flags} -iquote {home} {source} -o {program} -lm",
        "{program}",
        f"-std=gnu17 {_JUDGE_FLAGS}",
        harness="leetcode.c",
    ),
    Language(
        "C++",
        ".cpp .cc .cxx .c++",
        "g++ {flags} -iquote {home} -idirafter {home} {source} -o {program}",
        "{program}",
        f"-std=gnu++17 {_JUDGE_FLAGS}",
        harness="leetcode.cpp",
        harness_flags="-std=gnu++20",
    ),
    Language(
        "Rust",
        ".rs",
        "rustc {flags} --crate-name solution {source} -o {program}",
        "{program}",
        "--edition=2021 -Copt-level=2",
    ),
    Language(
        "Java",
        ".java",
        "javac {flags} -encoding UTF-8 -d {folder} {source}",
        "java -Xss{stack_kb}k -Xmx{megabytes}m -XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=true "
        "-cp {folder} {main_class}",
        harness="Harness.java",
        runtime_megabytes=128,
        runtime_stack_bytes=2**20,
    ),
    Language(
        "Python",
        ".py",
        "{python} -P {harness}/check_syntax.py {source}",
        "{python} {flags} -P {harness}/deep_stack.py {frames} {source}",
        harness="leetcode.py",
        runtime_stack_bytes=2**20,
    ),
    Language(
        "JavaScript",
        ".js .mjs .cjs",
        "node --check {source}",
        "node --stack-size={stack_kb} --max-old-space-size={megabytes} {flags} {source}",
        harness="leetcode.js",
        runtime_megabytes=128,
        runtime_stack_bytes=4 * 2**20,
    ),
)


def language_of(path: Path) -> Language | None:
    return next((each for each in LANGUAGES if path.suffix.lower() in each.extensions.split()), None)
