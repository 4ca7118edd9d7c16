"""The judge of an interactive problem: a problem file's function, or a program as for testlib or Kattis."""

import builtins
import os
import re
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Generic, Protocol, cast, runtime_checkable

from gridproof.core.answers import Answer, Text, quoted
from gridproof.core.conventions import EITHER, KATTIS, KATTIS_MESSAGE, Convention, Meaning
from gridproof.core.errors import InputError, OutOfReach, Undecided
from gridproof.core.files import decoded, read_source
from gridproof.core.inputs import Notation, T
from gridproof.core.problem import Comparison, Interactor, Listener, Oracle, Problem
from gridproof.core.subject import Accepted
from gridproof.core.verdicts import Fault, Verdict
from gridproof.core.words import listed
from gridproof.oracles.checker import Objective, Score, score_in
from gridproof.running import sources
from gridproof.running.endings import Run
from gridproof.running.executable import Executable
from gridproof.running.jobs import wall_seconds
from gridproof.running.talker import Deadlock, Talker
from gridproof.running.user_code import CALL_SECONDS, UserCode

Int = builtins.int  # In Talk, `int` is a method.


class Wrong(BaseException):
    """The solution broke the protocol. It is not an Exception, so `interact` does not catch it, and is not blamed."""


class Talk:
    """`talk`, through which a problem file's `interact` speaks with a solution."""

    def __init__(self, receive: Callable[[], bytes], send: Callable[[bytes], None]) -> None:
        """`receive` returns what the solution writes next, or nothing once it has ended."""
        self._receive, self._send = receive, send
        self._words: deque[bytes] = deque()
        self._unfinished = b""  # A word that may go on in the next message.
        self.begin("", None)

    def begin(self, seed: str, most_queries: Int | None) -> None:
        """Start a test, with its own random numbers and its own count of queries."""
        self.random = Random(seed)
        self._most_queries = most_queries
        self._queries = 0
        self._is_asked = False  # Something has been read since the last line was sent.

    def send(self, *values: object) -> None:
        """Send the values as one line. The first line after something was read counts as the answer to a query."""
        if self._is_asked:
            self._queries += 1
        self._is_asked = False
        if self._most_queries is not None and self._queries > self._most_queries:
            limit = "1 query" if self._most_queries == 1 else f"{self._most_queries:,} queries"
            raise Wrong(f"It goes over the limit of {limit}.")
        parts = (value if isinstance(value, Iterable) and not isinstance(value, str) else [value] for value in values)
        self._send((" ".join([str(word) for part in parts for word in part]) + "\n").encode())

    def word(self, *allowed: str) -> str:
        """Read a word, which must be one of `allowed` if any are given."""
        wanted = listed(list(map(repr, allowed)), "or") or "a word"
        word = self._next(wanted)
        if allowed and word not in allowed:
            raise Wrong(f"Expected {wanted}, but it sent {quoted(word)}.")
        return word

    def int(self, low: Int, high: Int) -> Int:
        """Read an integer from `low` to `high`."""
        wanted = f"an integer from {low} to {high}"
        word = self._next(wanted)
        if not (re.fullmatch(r"0|-?[1-9][0-9]{0,3999}", word) and low <= Int(word) <= high):
            raise Wrong(f"Expected {wanted}, but it sent {quoted(word)}.")
        return Int(word)

    def ints(self, count: Int, low: Int, high: Int) -> list[Int]:
        """Read `count` integers from `low` to `high`."""
        return [self.int(low, high) for _ in range(count)]

    def _next(self, wanted: str) -> str:
        if word := self._word_or_end(wanted):
            return word
        raise Wrong(f"It ended without sending {wanted}.")

    def _word_or_end(self, wanted: str) -> str:
        """Read a word, or return "" if the solution ends first."""
        while not self._words:
            said = self._receive()
            if not (said or self._unfinished):
                return ""
            self._words += (self._unfinished + said).split()
            self._unfinished = self._words.pop() if said and not said[-1:].isspace() else b""
            if len(self._unfinished) > 2**22:
                raise Wrong(f"Expected {wanted}, but it sent a word of more than 4 MB.")
        self._is_asked = True
        return decoded(self._words.popleft())


def with_interactor(problem: Problem[T], interactor: Interactor[T], name: str) -> Problem[T]:
    """Return the problem as an interactive one.

    A dialogue is judged while it runs, so the one oracle only accepts what the interactor has. Answer files are empty.
    """

    def judge(_test: T, answer: Answer, _seconds: float) -> None:
        if not isinstance(answer, Accepted):
            raise Undecided(f"{problem.name} is interactive, so only a dialogue with a program can be judged")

    oracle: Oracle[T] = Oracle(name, lambda tests, _seconds: [""] * len(tests), judge)
    return problem._replace(
        answer=Text(), oracles=[oracle], solvers={}, compare=None, has_checker=False, interactor=interactor
    )


@runtime_checkable
class _Closable(Protocol):
    """A solution that can be given an end of file."""

    def end_input(self) -> None: ...


class FunctionInteractor(Generic[T]):
    """A problem file's `interact(values..., talk)`, which returns True, False or what is wrong."""

    def __init__(self, code: UserCode, notation: Notation[T]) -> None:
        self._code, self._notation = code, notation
        self._interact = code.get("interact", "a function", callable)
        wanted = "a number of queries, or a function of the test's values that gives one"
        self._queries = code.get("QUERIES", wanted, lambda value: callable(value) or _is_count(value), None)

    def __call__(self, tests: Sequence[T], solution: Listener, seconds: float) -> Fault | None:
        talk = Talk(solution.receive, solution.send)
        if self._notation.most_tests > 1:
            talk.send(len(tests))
        for number, test in enumerate(tests, 1):
            # Its random choices depend on the test alone, so that a replay repeats them.
            talk.begin(self._notation.write([test]), self._most_queries(test))
            if complaint := self._complaint(test, talk, seconds):
                return Fault(f"Test {number}: {complaint}" if len(tests) > 1 else complaint)
        if isinstance(solution, _Closable):
            solution.end_input()
        try:
            extra = talk._word_or_end("the end of the output")
        except Wrong as wrong:
            return Fault(str(wrong))
        return Fault(f"The output goes on after the last answer, with {quoted(extra)}.") if extra else None

    def _most_queries(self, test: T) -> int | None:
        if not callable(self._queries):
            return cast(int | None, self._queries)
        with self._code.running("QUERIES"):
            if not _is_count(most := self._queries(*self._notation.arguments(test))):
                raise TypeError(f"QUERIES gave {most!r}, which is not a number of queries")
        return int(most)

    def _complaint(self, test: T, talk: Talk, seconds: float) -> str:
        try:
            with self._code.running("interact", CALL_SECONDS + wall_seconds(seconds)):
                verdict = self._interact(*self._notation.arguments(test), talk)
                if verdict is None or verdict == "":
                    raise TypeError(f"interact() returned {verdict!r}; it must return True, False or what is wrong")
                if isinstance(verdict, str):
                    return f"interact() rejects it: {verdict.rstrip('.')}."
                return "" if verdict else "interact() rejects it."
        except Wrong as wrong:
            return str(wrong)


def _is_count(value: object) -> bool:
    return isinstance(value, int) and value >= 0


class ProgramInteractor(Generic[T]):
    """An interactor program.

    It is called as `interactor INPUT OUTPUT ANSWER`, or as `interactor INPUT ANSWER FEEDBACK_DIR/ FLAGS...`.
    """

    def __init__(
        self,
        notation: Notation[T],
        executable: Executable,
        name: str,
        kattis_flags: Sequence[str] | None = None,
        checker: Comparison[T] | None = None,
        answer_file: Callable[[str], str] = lambda _input: "",
        objective: Objective | None = None,
    ) -> None:
        """Without `kattis_flags`, its convention is found out. `checker` judges the OUTPUT that it writes.

        `answer_file` gives the ANSWER for an input, or raises OutOfReach. With an `objective`, it may give scores.
        """
        self._answer_file, self._objective = answer_file, objective
        self._notation, self._executable, self._name, self._checker = notation, executable, name, checker
        self._flags = kattis_flags or ()
        self._convention = None if kattis_flags is None else KATTIS

    def __call__(self, tests: Sequence[T], solution: Listener, seconds: float) -> Fault | None:
        if not isinstance(solution, Talker):
            raise InputError(f"the interactor {self._name} is a program of its own; run that")
        given = self._notation.write(tests)
        answer = self._answer_file(given)
        try:
            if self._convention is None:
                is_kattis = self._names_kattis_statuses() or self._answers_silence_as_kattis(given)
                self._convention = KATTIS if is_kattis else EITHER
            judge = self._started(given, answer, self._convention, seconds)
            solution.relay(judge)
        except Deadlock:
            self._require_waiting(judge)
            raise
        except BaseException:
            self._executable.close()
            raise
        run = judge.stop()
        folder = judge.working_folder.path
        message, output = folder / KATTIS_MESSAGE, folder / "output"
        said = read_source(message) if message.is_file() else run.errors
        if fault := self._ruling(run, self._convention, " ".join(said.split())[:300]):
            return fault
        if self._objective and (score := score_in(folder, self._name)):
            return self._ruling_on(score)
        written = read_source(output) if output.is_file() and self._convention is not KATTIS else ""
        return self._checker(tests, written, "", "the jury") if self._checker else None

    def _require_waiting(self, judge: Talker) -> None:
        """After a deadlock, end the interactor. Raises unless it had sent all that it had, and was waiting to read.

        At the end of its input it exits, and so flushes whatever it has held back.
        """
        try:
            held = judge.last_words()
        finally:
            judge.stop()
        if held is None:
            raise InputError(f"the interactor {self._name} neither replies nor ends with its input; it may be asleep.")
        is_rejection = judge.has_last_word and held.split() == [b"-1"]  # The usual reply to a missing query.
        if held.strip() and not is_rejection:
            raise InputError(
                f"the interactor {self._name} sent {quoted(decoded(held))} only after both sides had fallen silent. "
                "Most likely it does not flush, or it sleeps."
            )

    def _ruling_on(self, score: Score) -> Fault | None:
        """Judge an accepted dialogue by its score. There is no reference's score to compare that with."""
        if score.is_share and score.value == 0:
            return Fault(f"{self._name} gives it a score of 0.")
        if score.is_share and score.value < 1:
            raise OutOfReach(f"{self._name} gives a part of the score, and more may not be possible")
        if score.value == 0 and self._objective == "max":
            raise OutOfReach(f"{self._name} gives a score of 0, and more may not be possible")
        return None

    def _ruling(self, run: Run, convention: Convention, said: str) -> Fault | None:
        if run.crash and run.crash.verdict != Verdict.RE:
            raise InputError(f"the interactor {self._name} reached a limit. {run.crash.message}")
        meaning = run.meaning(convention)
        if meaning is Meaning.ACCEPTED:
            return None
        if meaning and meaning.rejects:
            return Fault(f"{self._name} rejects it: {said}" if said else f"{self._name} rejects it.")
        if meaning is Meaning.POINTS:
            raise OutOfReach(f"{self._name} gives points, and not a verdict")
        if meaning is Meaning.JURY_AT_FAULT:
            raise InputError(f"the interactor {self._name} blames its input or itself: {said}")
        raise InputError(f"the interactor {self._name} crashed. {run.how_it_broke(convention)}")

    def _started(self, given: str, answer: str, convention: Convention, seconds: float) -> Talker:
        judge = self._executable.talker()
        judge.working_folder.clear()
        for name, text in {"input": given, "output": "", "answer": answer}.items():
            (judge.working_folder.path / name).write_text(text, "utf-8")
        paths = [os.path.join(judge.working_folder.path, name) for name in convention.files]
        judge.start(seconds + self._executable.limits.seconds, [*paths, *self._flags])
        return judge

    def _names_kattis_statuses(self) -> bool:
        """Return whether its source holds both of Kattis's exit statuses, and does not use testlib."""
        language, source = self._executable.build.language, self._executable.build.source
        text = read_source(source) if source else ""
        numbers = set(sources.numbers_in(language, text)) if language and "testlib" not in text else set()
        return KATTIS.meanings.keys() <= numbers

    def _answers_silence_as_kattis(self, given: str) -> bool:
        """Return whether it ends with one of Kattis's exit statuses when the solution says nothing."""
        return self._started(given, "", KATTIS, seconds=0).finish().meaning(KATTIS) is not None
