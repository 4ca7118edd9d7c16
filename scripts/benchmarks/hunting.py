"""How soon faults are found, how far they shrink, and how many boards a second are tried."""

import subprocess
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from gridproof.catalogue import load_problem
from gridproof.core.geometry import Board, framed, shape_name, shape_of
from gridproof.core.inputs import Group, Lane
from gridproof.core.problem import Problem
from gridproof.engine.lanes import hunting_lanes
from gridproof.engine.loop import Plan, search
from gridproof.engine.tally import Tally
from gridproof.engine.verify import Options, hunt
from gridproof.engine.workers import gather, usable_cores
from gridproof.inputs.boards import patterns
from gridproof.oracles.jury import Jury
from gridproof.proofs.glue import space_of
from gridproof.running.program import Program, built
from scripts.benchmarks.measuring import Row, Setting
from tests.collection import FAULTY, RIGHT, SOLUTIONS, faulty

FIND_SECONDS = 5


def _plain_random(problem: Problem[Board], seed: int) -> Lane[Board]:
    """What a contestant's stress test does: sides up to 12, and each cell drawn alone."""

    space = space_of(problem)

    def group(number: int) -> Group[Board]:
        rng = Random(f"{seed} {number}")
        shape = rng.randint(1, 12), rng.randint(1, 12)
        board = patterns.noise(rng, shape, space.symbols[0], space.symbols[1], rng.choice((0.1, 0.3, 0.5, 0.7)))
        return Group([framed(board, space.margin, space.symbols[0])])

    return Lane("random", group)


def _seconds_to_find(problem: Problem[Board], program: Program[Board], plan: Plan[Board]) -> float | None:
    started = time.monotonic()
    return time.monotonic() - started if search(Jury(problem), program, plan, Tally()) else None


def faults(setting: Setting) -> Iterator[Row]:
    for solution in FAULTY:
        problem = load_problem(solution.problem)
        allowed = FIND_SECONDS + problem.limits.seconds * ("TLE" in solution.verdicts)
        with built(problem, solution.written_to(setting.folder)) as program:
            plans = [
                Plan(hunting_lanes(problem, f"{problem.name} {seed}", program.batch), usable_cores(), allowed)
                for seed in range(setting.seeds)
            ]
            times = [_seconds_to_find(problem, program, plan) for plan in plans]
            plain = _seconds_to_find(problem, program, replace(plans[0], lanes=[_plain_random(problem, 0)]))
        found = [seconds for seconds in times if seconds and seconds <= allowed]
        worst = max(filter(None, times), default=allowed)
        beside = f"{plain:.1f} s" if plain else "not found"
        measured = f"{len(found)} of {len(times)} seeds, at worst {worst:.1f} s; plain random, one seed: {beside}"
        yield Row(str(solution), measured, f"≤ {allowed:g} s", len(found) == len(times))


def right_solutions(setting: Setting) -> Iterator[Row]:
    for name, path in [*((each.problem, each.source) for each in RIGHT), *setting.peers]:
        problem = load_problem(name)
        with built(problem, path) as program:
            result = hunt(problem, program, FIND_SECONDS, Options.of(0, None))
        measured = f"{result.verdict}, {result.passed:,} boards"
        yield Row(f"{name}/{path.name}", measured, "not accused", result.verdict == "passed")


def shrinking(setting: Setting) -> Iterator[Row]:
    for name, least in (("rings-within-rings", ((9, 9), 28)), ("ignores-rings", ((5, 5), 8))):
        problem, reached = load_problem("one-four"), []
        with built(problem, faulty(name).written_to(setting.folder)) as program:
            for seed in range(setting.seeds):
                result = hunt(problem, program, 20, Options.of(seed, None))
                board = result.finding.board if result.finding else ("",)
                reached.append(((shape_of(board), "".join(board).count("X")), result.seconds))
        hits = [seconds for size, seconds in reached if size == least and seconds <= 15]
        measured = f"{len(hits)} of {len(reached)} seeds, at worst {max(seconds for _, seconds in reached):.1f} s"
        yield Row(
            f"{name} to {shape_name(least[0])} with {least[1]} marks", measured, "≤ 15 s", len(hits) == len(reached)
        )


def throughput(setting: Setting) -> Iterator[Row]:
    for name, file in (("one-four", "scan.c"), ("regions", "sweeps.c"), ("one-four", "scan.js")):
        problem = load_problem(name).resized((8, 8))
        board = setting.folder / "small.in"
        board.write_text(problem.notation.write([space_of(problem).families[0][1](Random(0), (6, 6))]))
        with built(problem, SOLUTIONS / name / file) as program:
            before = _bare_loop(program.executable.build.command, board)
            ours = _boards_a_second(problem, program, 20)
            bare = (before + _bare_loop(program.executable.build.command, board)) / 2
        measured = f"{ours:,.0f} boards a second, {ours / bare:.0%} of a bare loop"
        yield Row(f"{name}/{file}, up to 8×8", measured, "≥ 70%", ours >= 0.7 * bare)
    batched = [("regions", f"leetcode.{suffix}") for suffix in ("py", "cpp", "java", "js")]
    for name, file in (*batched, ("flip", "corner.py"), ("flip", "sweep.cpp")):
        problem = load_problem(name).resized((8, 8))
        with built(problem, SOLUTIONS / name / file) as program:
            many = _boards_a_second(problem, program)
            program.batch = 1
            gain = many / _boards_a_second(problem, program)
        measured = f"{many:,.0f} boards a second, ×{gain:.0f} of one process a board"
        yield Row(f"{name}/{file}, up to 8×8", measured, "≥ ×20", gain >= 20)


def _boards_a_second(problem: Problem[Board], program: Program[Board], seconds: float = 4) -> float:
    result = hunt(problem, program, seconds, Options.of(0, None))
    return result.passed / result.seconds


def _bare_loop(command: list[str], board: Path, seconds: float = 10) -> float:
    """Starts a second, on all cores, of a loop that feeds one fixed board and looks at nothing."""

    def loop(_: int) -> Iterator[int]:
        count, deadline = 0, time.monotonic() + seconds
        while time.monotonic() < deadline:
            with board.open() as stdin:
                subprocess.run(command, stdin=stdin, stdout=subprocess.DEVNULL, check=True)
            count += 1
        yield count

    return sum(gather(loop, usable_cores())) / seconds
