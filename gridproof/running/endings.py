"""How a run ended: its result, and the verdict and message if it crashed or reached a limit."""

import re
import signal
import sys
from typing import NamedTuple

from gridproof.core.conventions import TESTLIB, Convention, Meaning
from gridproof.core.errors import InputError, Undecided
from gridproof.core.verdicts import Fault, Verdict
from gridproof.core.words import listed
from gridproof.running import jobs, sandbox, sanitizers
from gridproof.running.launcher_client import Build, Ending
from gridproof.running.limits import RunLimits

# Java and Node name the error above a long trace, where the tail of standard error misses it.
_ERROR = re.compile(
    r"^(?:Exception in thread \S+ )?([\w.$]*(?:Error|Exception)\b.*|panic: .*)(?:\n[ \t]+(at .*))?", re.MULTILINE
)
_OUT_OF_MEMORY = ("java.lang.OutOfMemoryError", "MemoryError", "std::bad_alloc", "heap out of memory")
_OUT_OF_STACK = ("StackOverflowError", "Maximum call stack", "overflowed its stack", "goroutine stack exceeds")
_THREAD_DEATH = re.compile(r"^(?:Exception in thread |thread '.*' .*panicked at )", re.MULTILINE)
_DENIAL = re.compile(r"^.*(?:[Pp]ermission denied|[Oo]peration not permitted|AccessDeniedException).*", re.MULTILINE)
_MISSING_PACKAGE = re.compile(r"^Error: gridproof: (.*)", re.MULTILINE)
_MISSING_NAME = re.compile(
    r"^(?:ImportError: cannot import name '\w+' from|AttributeError: module(?= '\w+' has no)) '(\w+)'", re.MULTILINE
)
_OTHER_PYTHON = "Another version of Python may have that name. If the judge has one, name it with --python."
_ADDRESS_SPACE = (
    "The Kattis tools limit address space, so memory counts even if it is never touched, and Node needs about 1 GB. "
    "If that is the cause, raise --memory-limit."
)
_CAUSES = {  # For signs in standard error, what may explain them.
    r"NameError: .*'(?:xrange|raw_input|unicode|long)'": "It seems to be written for Python 2, which is not supported.",
    r"ModuleNotFoundError": "It imports a module that is missing here, or that the judge lacks. See --python, --judge.",
    r"FileNotFound|ENOENT": "It opens a file, but the input comes on standard input.",
    r"EOFError|NoSuchElement|InputMismatch|NumberFormat|invalid literal for|values to unpack": (
        "It may read the input in another layout than the problem's."
    ),
}


class Run(NamedTuple):
    """One run of a program: what it printed, what it used, and its crash if it had one."""

    status: int
    crash: Fault | None
    output: str
    errors: str = ""
    seconds: float = 0
    megabytes: float = 0
    note: str = ""  # How it differed from a run on the judge.
    hint: str = ""  # What may explain a wrong answer.

    @property
    def threw(self) -> bool:
        """Whether standard error shows an uncaught exception."""
        return bool(_ERROR.search(self.errors))

    def meaning(self, convention: Convention) -> Meaning | None:
        """Return what the exit status of a checker, an interactor or a validator says. None means that it crashed."""
        if self.crash and self.status == 0:
            return None
        # An uncaught exception ends Python, Java and Node with the status that testlib gives to a wrong answer.
        if self.threw and self.crash and self.status in TESTLIB.meanings:
            return None
        return convention.meanings.get(self.status)

    def how_it_broke(self, convention: Convention) -> str:
        """Describe an ending that has no `meaning`."""
        if self.crash:
            return self.crash.message
        return f"It ended with status {self.status}, but must end with {listed(list(convention.meanings), 'or')}."


def crash_of(ending: Ending, errors: str, build: Build, limits: RunLimits, seconds: float) -> Fault | None:
    """Return the run's fault, or None if it ended well. Raises if the machine is to blame, and not the program."""
    outcome, code = ending.outcome, ending.code
    lost_a_thread = not limits.threads_may_die and _THREAD_DEATH.search(errors)
    failed = bool(code or lost_a_thread)
    if outcome == "time":
        return Fault(f"It ran for more than the time limit of {seconds:g} s.", verdict=Verdict.TLE)
    if outcome == "waiting":
        waited = f"It had not ended after {jobs.wall_seconds(seconds):g} s, with a time limit of {seconds:g} s."
        return Fault(waited, verdict=Verdict.TLE, hint="It used little CPU time, so it waits, or the machine is busy.")
    if outcome == "output":
        return Fault(f"It wrote more than the output limit of {limits.output_megabytes:g} MB.", verdict=Verdict.OLE)
    if outcome == "memory" or (failed and any(sign in errors for sign in _OUT_OF_MEMORY)):
        hint = _ADDRESS_SPACE if build.limits_address_space(limits) else ""
        return Fault(
            f"It needed more than the memory limit of {limits.megabytes:g} MB.", verdict=Verdict.MLE, hint=hint
        )
    if outcome == "processes":
        return Fault(f"It started more than {jobs.MAX_PROCESSES} processes.", verdict=Verdict.RE)
    if errors and (report := sanitizers.report_in(errors, build.source)):
        return report
    if not failed:
        return None
    if "No space left on device" in errors:
        raise Undecided("the disk is full, so the program could not be run properly")
    if missing := _MISSING_PACKAGE.search(errors):
        raise InputError(missing[1])
    if sandbox.is_on() and (denials := _DENIAL.findall(errors)):
        message = f"The sandbox denied it access: {denials[-1].strip()[:200].rstrip('.')}."
        return Fault(
            message, verdict=Verdict.RE, excuse=f"A judge may allow what the sandbox denied. {sandbox.WAY_OUT}"
        )
    if code < 0:
        message = f"It was killed by signal {-code} ({signal.strsignal(-code)})."
    else:
        message = f"It ended with exit status {code}" if code else "One of its threads died"
        if thrown := _ERROR.findall(errors):
            error, place = thrown[-1]
            message += f", after {error[:200]} {place[:200]}".rstrip(" .")
        message += "."
    filled_its_stack = code == -signal.SIGSEGV and ending.megabytes * 2**20 > ending.stack_bytes / 2
    out_of_stack = filled_its_stack or any(sign in errors for sign in ("RecursionError", *_OUT_OF_STACK))
    may_need_stack = code == -signal.SIGSEGV or any(sign in errors for sign in _OUT_OF_STACK)
    excuse = ""
    if may_need_stack and (note := short_stack_note(ending, build, limits)):
        excuse = f"{note} If it recurses deeply, that may be the only cause."
    elif (lacking := _MISSING_NAME.search(errors)) and lacking[1] in sys.stdlib_module_names:
        excuse = _OTHER_PYTHON
    hint = _hint(errors, build, limits)
    return Fault(
        message,
        verdict=Verdict.RE,
        hint=hint,
        out_of_stack=out_of_stack,
        overflowed_stack=out_of_stack and "RecursionError" not in errors,
        excuse=excuse,
    )


def _hint(errors: str, build: Build, limits: RunLimits) -> str:
    """Return what may explain a runtime error, or nothing."""
    if "RecursionError" in errors and not limits.judge.raises_recursion:
        limits_c_calls = build.python[:1] == ("cpython",) and build.python[1].startswith(("3.12.", "3.13."))
        if limits_c_calls and build.source and b"cache" in build.source.read_bytes():
            return (
                "Python 3.12 and 3.13 stop a recursive function with @cache sooner than sys.setrecursionlimit says. "
                "If the judge runs it with another version, name that one with --python."
            )
        where = f"On {limits.judge.name}," if limits.judge.name else "On most judges, as here,"
        return f"{where} Python allows 1,000 nested calls unless the program raises its recursion limit."
    causes = (cause for sign, cause in _CAUSES.items() if re.search(sign, errors))
    return next(causes, _ADDRESS_SPACE if build.limits_address_space(limits) else "")


def short_stack_note(ending: Ending, build: Build, limits: RunLimits) -> str:
    """Return a warning if this machine gave the program less stack than it should have."""
    if max(ending.stack_bytes, build.linked_stack_bytes) >= limits.stack_kilobytes * 1024:
        return ""
    granted, wanted = ending.stack_bytes / 2**20, limits.stack_kilobytes / 1024
    return f"This machine gives the program {granted:.3g} MB of stack, and not the {wanted:.4g} MB that it should have."
