"""Measure every speed target in one run. Times depend on the machine; compare the ratios."""

import argparse
import os
import platform
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from gridproof.search.workers import usable_cores
from scripts.benchmarks import (
    blind,
    budget,
    cases,
    catalogue,
    commands,
    contest_tools,
    corpus,
    crosshair_peer,
    described,
    equivalence,
    fuzzers,
    guesses,
    hunting,
    modelled,
    proofs,
    races,
    solvers,
    strategies,
    warmth,
)
from scripts.benchmarks.measurement import Row, Setting

SECTIONS: dict[str, Callable[[Setting], Iterator[Row]]] = {
    "crosscheck": commands.crosscheck,
    "evidence": commands.slow_tests,
    "solve": commands.solve,
    "regions": solvers.against_scipy,
    "scaling": solvers.scaling,
    "cpsat": solvers.cpsat,
    "races": races.races,
    "starting": races.starting,
    "faults": hunting.faults,
    "rare": partial(hunting.rare_faults, "rare"),
    "seen": partial(blind.found_by, blind.ours, "seen"),
    "planted": partial(blind.found_by, blind.ours, "planted"),
    "blind": partial(blind.found_by, blind.ours, "blind"),
    "blind-plain": partial(blind.found_by, blind.plain_random, "blind"),
    "blind-fuzzers": partial(blind.found_by, fuzzers.fuzzed, "blind"),
    "blind-suites": partial(blind.against_suites, "blind"),
    "cases": cases.wrong_programs,
    "cases-right": cases.right_programs,
    "budget": budget.with_real_limits,
    "strategies": strategies.switched_off,
    "numbers": strategies.without_source_numbers,
    "wrong": hunting.given_faults,
    "right": hunting.right_solutions,
    "shrink": hunting.shrinking,
    "warm": warmth.warm_against_cold,
    "explain": commands.explain,
    "prove": commands.prove,
    "proving": proofs.proving,
    "pairs": equivalence.pairs,
    "blind-pairs": equivalence.blind_pairs,
    "guessed-pairs": equivalence.guessed_pairs,
    "soundness": equivalence.soundness,
    "modelled-classics": modelled.classics,
    "modelled-pairs": modelled.pairs,
    "modelled-traps": modelled.traps,
    "crosshair": crosshair_peer.crosshair,
    "tooling": commands.tooling,
    "described": described.described,
    "guessing": guesses.guessing,
    "corpus": corpus.corpus,
    "catalogue": catalogue.catalogue,
    "grade": contest_tools.grade,
    "suites": contest_tools.suites,
    "packages": contest_tools.packages,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)} (default: all)")
    parser.add_argument(
        "--peer",
        nargs=2,
        action="append",
        default=[],
        metavar=("PROBLEM", "FILE"),
        help="a right solution from elsewhere; one for one-four in C++ is timed against `solve`",
    )
    parser.add_argument(
        "--wrong", nargs=2, action="append", default=[], metavar=("PROBLEM", "FILE"), help="a wrong one from elsewhere"
    )
    parser.add_argument("--cases", type=Path, metavar="FOLDER", help="tasks from elsewhere; see docs/benchmarks.md")
    parser.add_argument("--only", nargs="+", default=[], metavar="WORD", help="hunt only faults with one in their name")
    parser.add_argument("--seeds", type=int, default=10, help="for each fault (10)")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"no section is called {min(unknown)}")

    print(f"{platform.system()} {platform.machine()}, {usable_cores()} cores, Python {platform.python_version()}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
    missed = 0
    with tempfile.TemporaryDirectory() as folder:
        peers, wrong = ([(name, Path(file).resolve()) for name, file in each] for each in (options.peer, options.wrong))
        setting = Setting(Path(folder), peers, options.seeds, wrong, options.cases, options.only)
        for name in options.sections or SECTIONS:
            print(f"\n{name}")
            for row in SECTIONS[name](setting):
                verdict = {True: "met", False: "MISSED", None: ""}[row.met]
                target = f"  [{row.target}]" if row.target else ""
                print(f"  {verdict:<7}{row.what}: {row.measured}{target}", flush=True)
                if row.met is False:
                    missed += 1
    print(f"\nTargets missed: {missed}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
