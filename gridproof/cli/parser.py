"""The commands and their flags.

This uses argparse because `solve` must start fast: importing Click alone takes as long as a C++
solution needs for the largest board.
"""

import os
from argparse import ArgumentParser, HelpFormatter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NoReturn

from gridproof.cli import flags
from gridproof.cli.flags import PROBLEM
from gridproof.core import status
from gridproof.tasks.request import FAILURES, Request

_SOLVERS = ("fast", "brute", "reference", "cpsat", "z3")
_KATTIS_ARGUMENTS = {"check": 4, "validate": 1}  # How many come before the problem's own flags.
_POLYGON_FLAGS = ("--testset", "--group")
_VALIDATOR_FLAGS = ("--testOverviewLogFileName", "--testMarkupFileName", "--testCase", "--testCaseFileName")


class _Parser(ArgumentParser):
    def __init__(self, prog: str, **settings: Any) -> None:
        # Asking for the terminal's width would import shutil, at a cost that shows in `solve`.
        super().__init__(prog, formatter_class=lambda prog: HelpFormatter(prog, width=79), **settings)

    def error(self, message: str) -> NoReturn:
        # To a judging tool, a checker's 2 would blame the contestant's output.
        code = status.UNDECIDED if self.prog.endswith(" check") else status.BAD_INPUT
        self.exit(code, f"{self.prog}: {message}\nSee `{self.prog} --help`.\n")


def parse(arguments: Sequence[str]) -> Request:
    """Turn the words of a command line into a request, or exit with a usage message."""
    if not arguments or arguments[0] not in _COMMANDS:
        _overview().parse_args(arguments[:1] or ["--help"])
    name, *words = arguments
    description, add_arguments = _COMMANDS[name]
    parser = _Parser(f"gridproof {name}", description=description, allow_abbrev=False)
    add_arguments(parser)
    if name != "problems":
        parser.add_argument("--no-sandbox", action="store_true", help="run programs with all your own rights")
    if name in _KATTIS_ARGUMENTS and "--kattis" in words:
        words = _without_kattis_flags(words, _KATTIS_ARGUMENTS[name])
    if "--flags" in words[:-1]:  # Its value starts with a dash, and argparse would take that for a flag.
        at = words.index("--flags")
        words[at : at + 2] = [f"--flags={words[at + 1]}"]
    if "--" in words:  # Intermixed parsing forgets it, if it comes before every argument.
        at = words.index("--")
        words[at:] = [f"./{word}" if word.startswith("-") and word != "-" else word for word in words[at + 1 :]]
    has_flags = any(word.startswith("-") for word in words)  # Only then is the slower parsing needed.
    parsed = parser.parse_intermixed_args(words) if has_flags else parser.parse_args(words)
    # A flag that was not given keeps the request's own default, and those that only Polygon needs are dropped.
    given = {field: value for field, value in vars(parsed).items() if value is not None and field in Request._fields}
    request = Request(name, **given)
    if request.ask is not None and not request.statement:
        parser.error("--ask needs the --statement")
    has_own_inputs = request.assume or request.max_value or request.generator or request.interactor
    if request.ask is None and request.statement and hasattr(parsed, "ask") and not has_own_inputs:
        request = request._replace(ask=os.environ.get("GRIDPROOF_ASK"))
    return request


def _without_kattis_flags(words: list[str], wanted: int) -> list[str]:
    """Drop the words after the `wanted` arguments. Kattis appends a problem's flags there, which may be even --help."""
    takes_a_value = ("--max-size", *_POLYGON_FLAGS, *_VALIDATOR_FLAGS)
    arguments = [
        at
        for at, (before, word) in enumerate(pairwise(["", *words]))
        if not word.startswith("-") and before not in takes_a_value
    ]
    if len(arguments) < wanted:
        return words
    end = arguments[wanted - 1] + 1
    # Of the problem's flags, only a subtask's name means anything to us.
    groups = [f"--group={name}" for flag, name in pairwise(words[end:]) if flag == "--group"]
    return ["--kattis", *words[:end], *groups[:1]]


def _overview() -> ArgumentParser:
    from gridproof import __version__

    parser = _Parser(
        "gridproof",
        description="Is this solution to a contest problem right?",
        epilog="Exit status: 0 holds, 1 refuted or infeasible, 2 bad usage or input, 3 undecided or our own fault.",
    )
    parser.add_argument("--version", action="version", version=f"gridproof {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, (description, _) in _COMMANDS.items():
        commands.add_parser(name, help=description)
    return parser


def _init(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("names", metavar="SOLUTION", nargs="?", type=lambda name: [name], help="needed only for a LeetCode submission")
    add("--out", default="problem.py", metavar="FILE", help="the problem file to write (problem.py)")
    add("--style", choices=flags.STYLES, default="auto", help="how the solution takes its input")
    flags.add_guessing(parser)("--max-size", type=flags.size, metavar="N", help="the greatest size allowed")
    flags.add_oracles(parser)


def _vet(parser: ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 no fault was found, 1 the file has faults."
    add = parser.add_argument
    add("problem", metavar="PROBLEM", help="the path of a problem file")
    add("--statement", metavar="FILE", help="the statement, for its samples")
    add("--sample", action="append", metavar="FILE|DIR", help="a sample input, or a folder of them (default: found)")
    add("--against", metavar="PROGRAM", help="a slow solution that you trust, in any language")
    flags.add_json(parser)


def _validate(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s PROBLEM [FILE|DIR]...\n       %(prog)s --kattis PROBLEM [FLAGS...] < INPUT"
    parser.epilog = "Exit status: 0 valid, 1 invalid. With --kattis: 42 valid, 43 invalid."
    add = parser.add_argument
    add("problem", metavar="PROBLEM", help=PROBLEM)
    add("paths", metavar="FILE|DIR", nargs="*", help="inputs, or folders of .in files (default: standard input)")
    add("--kattis", action="store_true", help="act as a Kattis input validator")
    _add_judge_flags(parser, (*_POLYGON_FLAGS, *_VALIDATOR_FLAGS))


def _add_judge_flags(parser: ArgumentParser, ignored: Sequence[str]) -> None:
    parser.add_argument("--max-size", type=flags.size, metavar="NxM", help="in place of the problem's largest size")
    for flag in ignored:
        checks = flag == "--group" and parser.prog.endswith(" validate")
        meaning = (
            "a subtask that the inputs must fit, if the problem has any" if checks else "ignored; Polygon passes it"
        )
        parser.add_argument(flag, metavar="NAME", help=meaning)


def _crosscheck(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("names", metavar="PROBLEM", nargs="*", help=f"{PROBLEM} (default: one-four, flip and regions)")
    add("--all", action="store_true", help="every built-in problem")
    add("--n", type=flags.whole(0, 10**7), help="generated inputs for each problem (200 for a built-in one)")
    add("--time", type=flags.seconds, default=20, metavar="S", help="without --n, how long to search a file's (20)")
    add(
        "--exhaustive",
        type=flags.whole(0, 10**4),
        default=0,
        metavar="SIZE",
        help="try every board of up to this area, or every input with numbers up to this, if that is more than usual",
    )
    add("--solver-time", type=flags.seconds, default=60, metavar="S", help="limit on each solve (60)")
    flags.add_search(parser)


def _solve(parser: ArgumentParser) -> None:
    flags.add_one_input(parser)
    parser.add_argument("--with", dest="engine", choices=_SOLVERS, help="default: the quickest")
    parser.add_argument("--solver-time", type=flags.seconds, default=60, metavar="S", help="limit on each solve (60)")


def _hunt(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = (
        "%(prog)s SOLUTION --against REFERENCE [--statement FILE] [options]\n"
        "       %(prog)s SOLUTION --interactor PROGRAM [--sample FILE]... [--limits FILE] [options]\n"
        "       %(prog)s PROBLEM SOLUTION [options]"
    )
    add("names", metavar="[PROBLEM] SOLUTION", nargs="*", help=f"PROBLEM is {PROBLEM}. SOLUTION is {flags.SOLUTION}")
    add("--cmd", help="a command to run in place of SOLUTION; it is split into words, and no shell is used")
    add("--time", type=flags.seconds, default=20, metavar="S", help="how long to search (20)")
    flags.add_search(parser)
    add("--svg", metavar="PATH", help="draw the counterexample")
    flags.add_interactor(parser)
    flags.add_verdicts(parser)
    flags.add_oracles(parser)
    flags.add_tools(flags.add_guessing(parser))
    flags.add_running(parser)


def _explain(parser: ArgumentParser) -> None:
    add = parser.add_argument
    flags.add_one_input(parser)
    add("--all", action="store_true", help="list the other conflicts")
    add("--unfold", action="store_true", help="show every step of a long chain or game")
    add("--cell", type=flags.cell, metavar="ROW,COL", help="regions: say why this cell is kept or captured")
    add("--time", type=flags.seconds, default=20, metavar="S", help="limit on the reason, and on the repair (20)")
    add("--no-repair", action="store_true", help="give the reason alone")
    add("--svg", metavar="PATH", help="write a figure")
    flags.add_json(parser)


def _prove(parser: ArgumentParser) -> None:
    parser.usage = (
        "%(prog)s SOLUTION --against REFERENCE [--statement FILE] [options]\n"
        "       %(prog)s PROBLEM [SOLUTION] [options]\n"
        "       %(prog)s [one-four] [flip] [regions] [options]"
    )
    parser.epilog = (
        "Your own Python code, or a classic problem's solver, is proved to agree with a reference or a model "
        "on every input up to a size. Of one-four, flip and regions it is proved, at every height and width, "
        "that each solver ends, with the answer that the rules ask for. "
        "Trusted: five conversions between text and rows, the statement of the rules, the verifier and Z3. "
        "Exit status: 0 proved, 1 a proof or a test failed, 3 undecided."
    )
    add = parser.add_argument
    add("names", metavar="PROBLEM", nargs="*", help="as in the usage above (default: the three built-in solvers)")
    add("--time", type=flags.seconds, default=20, metavar="S", help="how long to work on your own code (20)")
    lowering = "prove only where this value is at most MOST, so that each can be tried"
    add("--lower", type=flags.named_limit, action="append", metavar="NAME=MOST", help=lowering)
    add("--smt2", metavar="DIR", help="built-in solvers: write each obligation there as SMT-LIB")
    add("--solver-time", type=flags.seconds, default=60, metavar="S", help="built-in solvers: limit on a solve (60)")
    flags.add_search(parser)
    flags.add_verdicts(parser)
    flags.add_oracles(parser)
    flags.add_tools(flags.add_guessing(parser))
    flags.add_running(parser)


def _check(parser: ArgumentParser) -> None:
    parser.usage = (
        "%(prog)s PROBLEM INPUT OUTPUT [ANSWER [REPORT [-appes]]]\n"
        "       %(prog)s --kattis PROBLEM INPUT ANSWER FEEDBACK_DIR [FLAGS...] < OUTPUT"
    )
    parser.epilog = (
        "Exit status: 0 right, 1 wrong, 2 malformed output, 3 the input or the jury's answer is at fault. "
        "With --kattis: 42 right, 43 wrong, 3 a judge error."
    )
    add = parser.add_argument
    add("problem", metavar="PROBLEM", help=PROBLEM)
    add("paths", metavar="PATH", nargs="+", help="as in the usage above")
    add("--kattis", action="store_true", help="act as a Kattis output validator")
    add("-appes", "-APPES", action="store_true", help="write REPORT as testlib's XML")
    _add_judge_flags(parser, _POLYGON_FLAGS)


def _gen(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("problem", metavar="PROBLEM", help=PROBLEM)
    add("--out", required=True, metavar="DIR", help="where to write the tests")
    add("--layout", choices=("oj", "kattis"), default="oj", help="NAME.out, or data/secret/NAME.ans (default: oj)")
    add("--force", action="store_true", help="overwrite files of the same names")
    _add_suite_flags(parser)


def _package(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("problem", metavar="PROBLEM", help=PROBLEM)
    add("--out", required=True, metavar="DIR", help="the package's folder; its name should be of a to z and digits")
    formats = "legacy for verifyproblem and most judges, 2025-09 for BAPCtools (default: legacy)"
    add("--format", choices=("legacy", "2025-09"), default="legacy", help=formats)
    add("--sample", action="append", metavar="FILE|DIR", help="a sample input, or a folder of them (default: made up)")
    add("--force", action="store_true", help="update a package, keeping your statement and settings")
    _add_suite_flags(parser)


def _grade(parser: ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 all passed, 1 some failed, 3 none failed but some were left undecided."
    add = parser.add_argument
    parser.usage = (
        "%(prog)s PROBLEM SOLUTION|DIR... [options]\n"
        "       %(prog)s PACKAGE [options]\n"
        "       %(prog)s SOLUTION|DIR... --against REFERENCE [--statement FILE] [options]"
    )
    add(
        "names", metavar="[PROBLEM] SOLUTION|DIR", nargs="+", help=f"PROBLEM is {PROBLEM}. DIR is a folder of solutions"
    )
    add("--csv", metavar="FILE", help="also write the table there, for a spreadsheet")
    add("--time", type=flags.seconds, default=4, metavar="S", help="how long to search in each solution (4)")
    add("--shrink-time", type=flags.seconds_or_zero, default=3, metavar="S", help="limit on shrinking, for each (3)")
    add("--seed", type=int, metavar="S", help="the same seed gives the same inputs (default: random)")
    add("--out", default=FAILURES, metavar="DIR", help=f"where counterexamples are saved ({FAILURES})")
    flags.add_jobs(parser)
    flags.add_json(parser)
    flags.add_interactor(parser)
    flags.add_verdicts(parser)
    flags.add_oracles(parser)
    flags.add_tools(flags.add_guessing(parser))
    flags.add_running(parser)


def _add_suite_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    several: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
    add("--seed", type=int, default=0, metavar="S", help="the same seed gives the same tests (0)")
    add("--accepted", metavar="SOLUTION", help="right solutions, which are run and timed on every test", **several)
    add("--kill", metavar="WRONG", help="solutions that the suite must defeat", **several)
    add("--time", type=flags.seconds, default=20, metavar="S", help="how long to hunt in each of them (20)")
    flags.add_jobs(parser)
    flags.add_running(parser)


_COMMANDS: dict[str, tuple[str, Callable[[ArgumentParser], None]]] = {
    "crosscheck": ("Compare a problem's solvers and models with each other.", _crosscheck),
    "problems": ("List the built-in problems.", flags.add_json),
    "solve": ("Print the answer for an input, in the judge's format.", _solve),
    "hunt": ("Find a small input on which a solution fails.", _hunt),
    "init": ("Guess a problem file from a statement or samples, for you to edit.", _init),
    "vet": ("Test a problem file against its samples and itself.", _vet),
    "explain": ("Say why an input has its answer, or has none, and what to change.", _explain),
    "prove": ("Prove a Python solution up to a size, or the built-in solvers at any size.", _prove),
    "check": ("Judge one output, as a testlib or Kattis checker.", _check),
    "validate": ("Check that an input is exactly as the judge would write it.", _validate),
    "gen": ("Write a suite of tests with their answers.", _gen),
    "package": ("Write a whole Kattis problem package.", _package),
    "grade": ("Test many solutions at once, and print one table.", _grade),
}
