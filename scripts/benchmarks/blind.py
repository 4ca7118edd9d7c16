"""Faults that were written blind to the search: how many a hunt finds, and how many plain random inputs do."""

import math
import time
from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

from gridproof.catalogue import load_problem
from gridproof.core.inputs import Source
from gridproof.engine.loop import Plan, search
from gridproof.engine.strategies.random_tests import RandomTests
from gridproof.engine.tally import Tally
from gridproof.engine.verify import Options, hunting_plan
from gridproof.inputs.described.draws import Scale
from gridproof.inputs.described.inputs import Described
from gridproof.inputs.described.maker import Maker
from gridproof.inputs.described.tests import Test
from gridproof.oracles.jury import Jury
from gridproof.running.program import Program, built
from scripts.benchmarks.hunting import DEFAULT_SECONDS
from scripts.benchmarks.measurement import Row, Setting
from tests.blind import BLIND_TASKS

_UNIFORM = math.lcm(*range(1, 30))  # As a case, it picks the first pattern of every table, which is the uniform one.
_MOST_SIZES = {"medium": 8, "larger": 100, "large": 10**7}


def _plain_plan(program: Program[Any], seed: int) -> Plan[Any]:
    """Tiny, medium and large inputs get equal time. Half of the large sizes are at their limits."""
    inputs = program.problem.inputs
    assert isinstance(inputs, Described)
    maker = Maker(inputs.description, dict.fromkeys(inputs.size_names, 10**7), inputs.solvability)

    def draw(most: int, seed: str, number: int) -> tuple[str, Test] | None:
        def size(rng: Random, low: int, high: int, _first: bool) -> int:
            return high if most > high and number % 2 else rng.randint(low, max(low, min(high, most)))

        return maker.drawn(Random(f"{seed} {most} {number}"), lambda _: Scale(size, case=_UNIFORM))

    sources = (Source(kind, partial(draw, most), 1) for kind, most in _MOST_SIZES.items())
    return Plan([RandomTests(source, str(seed)) for source in sources], Options.of(0, None).jobs, DEFAULT_SECONDS)


def _our_plan(program: Program[Any], seed: int) -> Plan[Any]:
    return hunting_plan(program.problem, program, DEFAULT_SECONDS, Options.of(seed, None))


def blind_faults(is_plain: bool, setting: Setting) -> Iterator[Row]:
    reliable, quick, count = 0, 0, 0
    for name, task in BLIND_TASKS.items():
        problem, solutions = task.written_to(setting.folder / "blind" / name)
        for path in solutions:
            found = []
            with built(load_problem(str(problem)), path) as program:
                for seed in range(setting.seeds):
                    started, tally = time.monotonic(), Tally()
                    plan = _plain_plan(program, seed) if is_plain else _our_plan(program, seed)
                    if failure := search(Jury(program.problem), program, plan, tally):
                        found.append((time.monotonic() - started, f"{failure.verdict} by {tally.found_by}"))
            seconds, how = sorted(found)[len(found) // 2] if found else (math.inf, "")
            count, reliable, quick = count + 1, reliable + (len(found) >= 0.9 * setting.seeds), quick + (seconds <= 1)
            yield Row(
                f"{name}/{path.name}",
                f"{len(found)} of {setting.seeds} seeds" + f", {seconds:.1f} s, {how}" * bool(found),
            )
    for what, number, least in (("found on 9 seeds of 10", reliable, 21), ("found within 1 s", quick, count // 2)):
        yield Row(what, f"{number} of {count}", *(() if is_plain else (f"≥ {least}", number >= least)))
