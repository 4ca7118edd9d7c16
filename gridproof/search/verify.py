"""The two searches, `hunt` and `crosscheck`, from the given inputs to a result."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from itertools import takewhile
from random import SystemRandom
from typing import Any, Generic

from gridproof.core.clock import Overtime, deadline
from gridproof.core.errors import GridproofError, IllPosed, Undecided
from gridproof.core.inputs import Inputs, Source, T, by_simplicity
from gridproof.core.problem import Problem, Role
from gridproof.core.subject import Subject
from gridproof.core.verdicts import Verdict
from gridproof.oracles.jury import Jury
from gridproof.oracles.output_check import SOLVER_SECONDS, confirm
from gridproof.search import strategies
from gridproof.search.batches import FINISHED
from gridproof.search.blame import doubts_about, may_find_better
from gridproof.search.given_inputs import try_inputs, try_inputs_in_time
from gridproof.search.inspector import Inspector
from gridproof.search.investigation import Investigation
from gridproof.search.loop import LEAST_SECONDS, OVERTIME_SECONDS, Plan, search
from gridproof.search.own_solvers import Engines, for_crosscheck
from gridproof.search.results import Failure, Result
from gridproof.search.runner import WARM_SIZE
from gridproof.search.strategies.plain import Exhaustive, RandomTests
from gridproof.search.strategies.strategy import Strategy
from gridproof.search.tally import Tally
from gridproof.search.workers import usable_cores

SHRINK_SECONDS = 20
MOST_TESTS = math.inf  # For a hunt. gridproof's own tests lower it, so that their outcome does not depend on the clock.
_SIMPLIFYING_SECONDS = 3  # For a test on which an oracle is at fault.
_SECOND_LOOK_SECONDS = 2  # Of the time for shrinking.


def random_seed() -> int:
    return SystemRandom().randrange(1_000_000)


@dataclass(frozen=True, kw_only=True)
class Options(Generic[T]):
    """The settings of a run."""

    seed: int
    jobs: int
    shrink_seconds: float = SHRINK_SECONDS
    given: Sequence[Sequence[T]] = ()  # Inputs that are tried first, each in a run of its own.
    replay: bool = False  # Try those and nothing else.
    given_are_timed: bool = False  # They count against the time for the search, and may be left out if slow.

    @staticmethod
    def of(seed: int | None, jobs: int | None, shrink_seconds: float = SHRINK_SECONDS) -> "Options[Any]":
        """Return options with a random seed and all cores, unless others are given."""
        seed = random_seed() if seed is None else seed
        return Options(seed=seed, jobs=jobs or usable_cores(), shrink_seconds=shrink_seconds)


class Observer:
    """Hears of a search as it goes, so as to show progress. This one ignores it all."""

    def searching(self, fraction: float, tests: int) -> None: ...

    def suspected(self) -> None: ...

    def found(self, failure: Failure[Any]) -> None: ...

    def shrunk(self, failure: Failure[Any]) -> None: ...


def crosscheck(
    problem: Problem[T],
    n: int,
    options: Options[T],
    observer: Observer | None = None,
    *,
    level: int = 0,
    solver_seconds: float = SOLVER_SECONDS,
) -> Result[T]:
    """Compare the problem's solvers on all small tests, `n` medium ones and a few larger ones."""
    problem = for_crosscheck(problem)
    jury = Jury(problem, solver_seconds)
    inputs = problem.inputs
    seed = f"{problem.name} {options.seed}"
    engines = Engines(jury, list(problem.solvers))
    medium, *larger = inputs.sources()
    planned: list[Strategy[T]] = [Exhaustive(inputs.small(engines.batch, level)), RandomTests(medium, seed, n)]
    has_larger = problem.extras.model_size or math.prod(inputs.extent(None)) > inputs.medium_size
    if problem.solvers.keys() & {Role.FAST, Role.REFERENCE} and has_larger:
        planned += [RandomTests(_above_medium(inputs, source), seed, source.lap) for source in larger]
    return verify(jury, engines, Plan(planned, options.jobs), options, observer or Observer())


def timed_crosscheck(
    problem: Problem[T], seconds: float, options: Options[T], observer: Observer | None = None
) -> Result[T]:
    """Compare the problem's solvers on the tests of a hunt, for so many seconds."""
    problem = for_crosscheck(problem)
    jury = Jury(problem)
    engines = Engines(jury, list(problem.solvers))
    with preparing(seconds):
        plan = hunting_plan(problem, engines, seconds, options)
    return verify(jury, engines, plan, options, observer or Observer())


def _above_medium(inputs: Inputs[T], source: Source[T]) -> Source[T]:
    def draw(seed: str, number: int) -> tuple[str, T] | None:
        drawn = source.draw(seed, number)
        return drawn if drawn and drawn[1].size > inputs.medium_size else None

    return source._replace(draw=draw)


def hunt(
    problem: Problem[T], subject: Subject[T], seconds: float, options: Options[T], observer: Observer | None = None
) -> Result[T]:
    """Look for a test on which `subject` fails, sharing the time among the categories of test."""
    with preparing(seconds):
        plan = hunting_plan(problem, subject, seconds, options)
        problem.inputs.extent(None)  # The first call runs the problem's own code, to work out its sizes.
    return verify(Jury(problem), subject, plan, options, observer or Observer())


@contextmanager
def preparing(seconds: float) -> Iterator[None]:
    """Limit the user's code that runs before a search to about that search's own `seconds`."""
    try:
        with deadline(max(seconds, LEAST_SECONDS) + OVERTIME_SECONDS):
            yield
    except Overtime as overtime:
        raise Undecided(f"{overtime}, before the search could begin") from None


def hunting_plan(problem: Problem[T], subject: Subject[T], seconds: float, options: Options[T]) -> Plan[T]:
    planned, steps = strategies.for_hunt(problem, subject, f"{problem.name} {options.seed}")
    # A guessed problem runs no code of the user's in this process, so nothing here can hang.
    return Plan(planned, options.jobs, seconds, options.given, MOST_TESTS, steps, begins_here=bool(problem.assumptions))


def verify(jury: Jury[T], subject: Subject[T], plan: Plan[T], options: Options[T], observer: Observer) -> Result[T]:
    """Run the given inputs and then the search, and investigate the first failure."""
    problem = jury.problem
    started = time.monotonic()
    tally = Tally()
    investigation = None
    interrupted = False

    def on_progress() -> None:
        done = list(tally.progress.values()).count(FINISHED) if plan.seconds == math.inf else 0
        fraction = done / sum(each.groups for each in plan.strategies) + (time.monotonic() - started) / plan.seconds
        observer.searching(min(fraction, 1), tally.judged.total())

    def confirmed(failure: Failure[T]) -> Failure[T]:
        """Have a wrong answer judged again, in case an oracle is the one at fault."""
        if failure.oracle and not isinstance(subject, Engines):  # Among those, a disagreement is the finding.
            confirm(jury, failure.tests if failure.joint else [failure.test], failure.answer)
        return failure

    def first_failure(seconds: float, given_tally: Tally) -> Failure[T] | None:
        if options.given_are_timed and not options.replay:
            failure, seconds = try_inputs_in_time(jury, subject, options.given, given_tally, seconds)
        else:
            failure = try_inputs(jury, subject, options.given, given_tally)
        if failure:
            return failure
        if options.replay:
            return Inspector(jury, subject, options.given).finish(tally)
        return search(jury, subject, replace(plan, seconds=seconds), tally, on_progress)

    def certain_failure_or(suspect: Failure[T]) -> Failure[T]:
        """Go on for the time that is left, past any more suspects. Ctrl-C ends that, and keeps the suspect."""
        observer.suspected()
        left = plan.seconds - (time.monotonic() - started)
        jury.overlooks_suspects = True
        try:
            return first_failure(max(left, 0), Tally()) or suspect
        except KeyboardInterrupt:
            return suspect
        finally:
            jury.overlooks_suspects = False

    with closing(subject):
        try:
            if plan.begins_here and not options.replay:  # The servers start while the samples run.
                subject.warm_up()
                jury.warmed().prepare()
            failure = first_failure(plan.seconds, tally)
            tally.failed_at = time.monotonic()
            if failure and (doubts := doubts_about(problem, failure)):
                has_more = len(options.given) > 1 or not options.replay
                if has_more and may_find_better(problem, doubts):
                    failure = certain_failure_or(failure)
            if failure:
                sanitized = subject.inspected(wait=True) if failure.sanitized else None
                investigation = Investigation(jury, sanitized or subject, confirmed(failure), options.shrink_seconds)
                investigation.isolate()
                observer.found(investigation.failure)
                if options.shrink_seconds and not options.replay:
                    with _keeping_the_finding(tally):
                        if smaller := _smaller_failure(jury, subject, plan, investigation):
                            left = investigation.deadline - time.monotonic()
                            investigation = Investigation(jury, subject, smaller, left)
                            investigation.isolate()
                        investigation.shrink(0 if failure.sanitized else tally.exhausted_level(), observer.shrunk)
                        investigation.look_near_samples()
                investigation.rerun(patient=bool(options.shrink_seconds))
                investigation.diagnose(ever_passed=bool(tally.judged), patient=bool(options.shrink_seconds))
                if (investigation.failure.tests, investigation.failure.answer) != (failure.tests, failure.answer):
                    confirmed(investigation.failure)
        except IllPosed as error:
            raise _on_simplest_test(jury, error) from None
        except KeyboardInterrupt:
            interrupted = True
    return _result(problem, subject, plan, options, tally, investigation, started, interrupted)


@contextmanager
def _keeping_the_finding(tally: Tally) -> Iterator[None]:
    """Turn an error in shrinking into a note. The failure that was found still stands."""
    try:
        yield
    except Exception as error:
        cause = str(error).partition("\n")[0] if isinstance(error, GridproofError) else f"our own fault: {error!r}"
        tally.notes.add(f"Shrinking stopped early, at {cause}")


def _smaller_failure(
    jury: Jury[T], subject: Subject[T], plan: Plan[T], investigation: Investigation[T]
) -> Failure[T] | None:
    """After a failure at the limits, look a little longer for the same on a small test, which would shrink better."""
    large, seconds_left = investigation.failure, investigation.deadline - time.monotonic()
    has_time = plan.seconds < math.inf and seconds_left > _SECOND_LOOK_SECONDS + OVERTIME_SECONDS
    may_be_small = large.verdict in (Verdict.WA, Verdict.RE) and not large.sanitized
    if not (large.test.size > WARM_SIZE and may_be_small and has_time):
        return None
    quick = [strategy for strategy in plan.strategies if strategy.may_be_warm]
    other = search(jury, subject, Plan(quick, plan.jobs, _SECOND_LOOK_SECONDS), Tally())
    is_alike = other and (other.verdict, other.who, other.sanitized) == (large.verdict, large.who, False)
    if not (other and is_alike and other.test.size < large.test.size):
        return None
    return None if doubts_about(jury.problem, other) and not doubts_about(jury.problem, large) else other


def _result(
    problem: Problem[T],
    subject: Subject[T],
    plan: Plan[T],
    options: Options[T],
    tally: Tally,
    investigation: Investigation[T] | None,
    started: float,
    interrupted: bool,
) -> Result[T]:
    categories = ["saved"] if options.given else []
    if not options.replay:
        categories += [strategy.category for strategy in plan.strategies]
    account = subject.account()
    doubt = tally.doubts[0].reason if tally.doubts else ""
    evidence = tally.evidence
    is_hunt = plan.seconds < math.inf and not (options.replay or investigation or interrupted)
    judged, shortfall = tally.judged.total(), ""
    if is_hunt:
        slow_place = problem.inputs.slowest_place() if evidence.is_starved(judged) and not tally.is_whole() else ""
        shortfall = evidence.shortfall(doubt, problem.inputs.mutator is None, judged, slow_place)
    if evidence.cut_off and not shortfall:
        tally.notes.add(f"The last input was not finished: {evidence.cut_off}.")
    checklists = ((k, each) for k, each in enumerate(plan.strategies) if each.is_checklist)
    left_over = (each.groups - tally.finished_groups(k) for k, each in checklists)
    return Result(
        problem=problem.name,
        seed=options.seed,
        finding=investigation.finding() if investigation else None,
        exhausted_cells=tally.exhausted_level(),
        shares={category: tally.share(category) for category in categories},
        max_size=problem.inputs.extent(None),
        largest=tally.largest[1],
        largest_run=max(tally.largest, tally.largest_run)[1],
        doubt=doubt,
        suspicious_input=tally.doubts[0].suspicious_input if tally.doubts else "",
        counts=tally.counts,
        slowest_run=tally.slowest_run,
        peak_megabytes=tally.peak_megabytes,
        seconds=time.monotonic() - started,
        failed_at=tally.failed_at if investigation else None,
        interrupted=interrupted,
        account=account if tally.counts.traced else account._replace(unreached_lines=None),
        notes=[*sorted(tally.notes), *account.notes],
        shortfall=shortfall,
        hard_cases=tally.checklist(),
        hard_cases_left=0 if options.replay else sum(left_over),
        whole=tally.is_whole(),
    )


def _on_simplest_test(jury: Jury[T], error: IllPosed) -> IllPosed:
    """Return the same fault of the problem's own oracles, shown on as simple a test as can soon be found."""
    inputs = jury.problem.inputs
    errors = {error.args[1]: error}  # By the test on which each arose.
    end = time.monotonic() + _SIMPLIFYING_SECONDS

    def is_ill_posed(test: T) -> bool:
        if jury.problem.objection(test):
            return False
        try:
            jury.answer(test)
        except IllPosed as another:
            errors[test] = another
        except Undecided:
            pass
        return test in errors

    inputs.shrinker(error.args[1], is_ill_posed, end, feasible=False).descend()
    best = min(errors, key=by_simplicity)
    simpler = takewhile(lambda _: time.monotonic() < end, inputs.all_simpler(best, 0, math.inf) or ())
    return errors[next(filter(is_ill_posed, simpler), best)]
