"""One run of a solution against an interactor, and which of the two is to blame for how it ends."""

from collections.abc import Sequence

from gridproof.core.errors import InputError, OutOfReach
from gridproof.core.inputs import T
from gridproof.core.problem import Attempt, Problem
from gridproof.core.subject import Accepted
from gridproof.core.words import indented
from gridproof.running.endings import Run
from gridproof.running.executable import Executable
from gridproof.running.talker import Deadlock, Talker


def dialogue(
    problem: Problem[T], executable: Executable, tests: Sequence[T], seconds: float | None
) -> tuple[list[Attempt], Run]:
    """What the interactor makes of it, and the solution's run, whose output is the transcript."""
    solution, seconds = executable.talker(), seconds or executable.limits.seconds
    try:
        solution.working_folder.clear()
        solution.start(seconds)
        return _judged(problem, solution, tests, seconds)
    except BaseException:
        executable.close()  # Or the next run would get this one's ending.
        raise


def _judged(problem: Problem[T], solution: Talker, tests: Sequence[T], seconds: float) -> tuple[list[Attempt], Run]:
    assert problem.interactor
    try:
        outcome: Attempt | InputError = problem.interactor(tests, solution, seconds)
    except Deadlock:
        return [], solution.stop(is_deadlocked=True)
    except (InputError, OutOfReach) as error:
        outcome = error
    run = solution.finish() if outcome is None else solution.stop()
    # A crash counts if the interactor was content, or was left waiting by it. Any other is an effect, not the cause.
    if run.crash and (outcome is None or solution.has_fallen_silent):
        return [], run
    run = run._replace(crash=None)
    if isinstance(outcome, InputError):
        guess = problem.assumptions
        if not (guess and guess.beyond(tests)):
            shown = [*indented(problem.notation.write(tests)), "after this dialogue:", *indented(run.output)]
            raise InputError("\n".join([str(outcome), "The solution is not blamed. It was on this input:", *shown]))
        outcome = OutOfReach(f"on an input beyond the samples, {outcome}")
    return [Accepted(solution.lines) if outcome is None else outcome] * len(tests), run
