"""The commands and their flags.

This uses argparse because `solve` must start fast: importing Click alone takes as long as a C++
solution needs for the largest board.
"""

from argparse import ArgumentParser, HelpFormatter, Namespace
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from gridproof.cli import status, values

_SOLVERS = ("fast", "brute", "reference", "cpsat", "z3")
_STYLES = ("auto", "stdin", "leetcode")
FAILURES = "gridproof-failures"
PROBLEM = "a name from `gridproof problems`, or the path of a problem file"


class _Parser(ArgumentParser):
    def __init__(self, prog: str, **settings: Any) -> None:
        # Asking for the terminal's width would import shutil, at a cost that shows in `solve`.
        super().__init__(prog, formatter_class=lambda prog: HelpFormatter(prog, width=79), **settings)

    def error(self, message: str) -> NoReturn:
        # To a judging tool, a checker's 2 would blame the contestant's output.
        code = status.UNDECIDED if self.prog.endswith(" check") else status.BAD_INPUT
        self.exit(code, f"{self.prog}: {message}\nSee `{self.prog} --help`.\n")


def parse(arguments: Sequence[str]) -> Namespace:
    if not arguments or arguments[0] not in _COMMANDS:
        _overview().parse_args(arguments[:1] or ["--help"])
    name, *words = arguments
    description, add_arguments = _COMMANDS[name]
    parser = _Parser(f"gridproof {name}", description=description, allow_abbrev=False)
    add_arguments(parser)
    if "--flags" in words[:-1]:  # Its value starts with a dash, and argparse would take that for a flag.
        at = words.index("--flags")
        words[at : at + 2] = [f"--flags={words[at + 1]}"]
    has_flags = any(word.startswith("--") for word in words)  # Only then is the slower parsing needed.
    return (parser.parse_intermixed_args if has_flags else parser.parse_args)(words, Namespace(command=name))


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


def _json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def _jobs(parser: ArgumentParser) -> None:
    parser.add_argument("--jobs", type=values.whole(1, 256), metavar="J", help="processes (default: all cores)")


def _one_input(parser: ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM", help=PROBLEM)
    parser.add_argument("file", metavar="FILE", nargs="?", default="-", help="the input (default: standard input)")


def _search(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--seed", type=int, metavar="S", help="the same seed gives the same inputs (default: random)")
    _jobs(parser)
    add("--shrink-time", type=values.seconds_or_zero, default=20, metavar="S", help="limit on shrinking (20)")
    add("--out", default=FAILURES, metavar="DIR", help=f"where counterexamples are saved ({FAILURES})")
    add("--replay", metavar="FILE", help="try this input and no other")
    _json(parser)


def _running(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("running a solution").add_argument
    add("--flags", default="", help="more flags for the compiler, or for the interpreter if there is none")
    add("--style", choices=_STYLES, default="auto", help="how the solution takes its input")
    add("--time-limit", type=values.seconds, metavar="S", help="for a run (default: the problem's)")
    add("--memory-limit", type=values.megabytes, metavar="MB", help="default: the problem's")
    add("--stack", type=values.megabytes, metavar="MB", help="default: the memory limit")
    add("--output-limit", type=values.megabytes, metavar="MB", help="default: 64")
    add(
        "--max-size",
        type=values.size,
        metavar="NxM",
        help="the largest size, such as 2e5, or rows x columns",
    )


def _oracles(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("judging its answers").add_argument
    add("--against", metavar="REFERENCE", help="a slow solution that you trust, in any language")
    add("--checker", metavar="PROGRAM", help="a testlib checker, if more than one answer can be right")
    add("--tolerance", type=values.tolerance, metavar="EPS", help="the absolute or relative error allowed in numbers")
    any_order: dict[str, Any] = {"dest": "any_order", "action": "store_const", "default": 0}
    add("--any-order", const=1, help="LeetCode: the returned list may be in any order", **any_order)
    add("--any-order-inside", const=2, help="and so may the lists within it", **any_order)


def _guessing(parser: ArgumentParser) -> Callable[..., object]:
    add = parser.add_argument_group("guessing the input, if no PROBLEM is named").add_argument
    add("--sample", action="append", metavar="FILE|DIR", help="a sample input, or a folder of them (default: test/)")
    add("--limits", metavar="FILE", help="the constraints, as pasted from the statement")
    add("--max-value", type=values.large_number, metavar="V", help="the greatest value allowed, such as 1e9")
    add("--method", metavar="NAME", help="LeetCode: the method to call, if that is unclear")
    return add


def _init(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("solution", metavar="SOLUTION", nargs="?", help="needed only for a LeetCode submission")
    add("--out", default="problem.py", metavar="FILE", help="the problem file to write (problem.py)")
    add("--style", choices=_STYLES, default="auto", help="how the solution takes its input")
    _guessing(parser)("--max-size", type=values.size, metavar="N", help="the greatest size allowed")
    _oracles(parser)


def _validate(parser: ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 valid, 1 invalid."
    _one_input(parser)


def _crosscheck(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("problems", metavar="PROBLEM", nargs="*", help=f"{PROBLEM} (default: one-four, flip and regions)")
    add("--all", action="store_true", help="every built-in problem")
    add("--n", type=values.whole(0, 10**7), default=200, help="generated inputs for each problem (200)")
    add(
        "--exhaustive",
        type=values.whole(0, 10**4),
        default=0,
        metavar="SIZE",
        help="try every board of up to this area, or every input with numbers up to this, if that is more than usual",
    )
    add("--solver-time", type=values.seconds, default=60, metavar="S", help="limit on each solve (60)")
    _search(parser)


def _solve(parser: ArgumentParser) -> None:
    _one_input(parser)
    parser.add_argument("--with", dest="engine", choices=_SOLVERS, help="default: the quickest")
    parser.add_argument("--solver-time", type=values.seconds, default=60, metavar="S", help="limit on each solve (60)")


def _hunt(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = (
        "%(prog)s SOLUTION --against REFERENCE [--sample FILE]... [options]\n       %(prog)s PROBLEM SOLUTION [options]"
    )
    add("problem", metavar="PROBLEM", nargs="?", help=PROBLEM)
    add("solution", metavar="SOLUTION", nargs="?", help="C, C++, Java, Python, JavaScript, Rust or an executable")
    add("--cmd", help="a command to run in place of SOLUTION; it is split into words, and no shell is used")
    add("--time", type=values.seconds, default=20, metavar="S", help="how long to search (20)")
    _search(parser)
    add("--svg", metavar="PATH", help="draw the counterexample")
    _oracles(parser)
    add_tool = _guessing(parser)
    add_tool("--generator", metavar="PROGRAM", help="your own generator, which is called with a seed")
    add_tool("--validator", metavar="PROGRAM", help="your own validator, which exits with 0 if an input is legal")
    _running(parser)


def _explain(parser: ArgumentParser) -> None:
    add = parser.add_argument
    _one_input(parser)
    add("--all", action="store_true", help="list the other conflicts")
    add("--unfold", action="store_true", help="show every step of a long chain or game")
    add("--cell", type=values.cell, metavar="ROW,COL", help="regions: say why this cell is kept or captured")
    add("--time", type=values.seconds, default=20, metavar="S", help="limit on the reason, and on the repair (20)")
    add("--no-repair", action="store_true", help="give the reason alone")
    add("--svg", metavar="PATH", help="write a figure")
    _json(parser)


def _prove(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("problems", metavar="PROBLEM", nargs="*", help="one-four, flip or regions (default: all)")
    add("--smt2", metavar="DIR", help="write each obligation there as SMT-LIB")
    add("--solver-time", type=values.seconds, default=60, metavar="S", help="limit on each solve (60)")
    _jobs(parser)
    _json(parser)


def _check(parser: ArgumentParser) -> None:
    parser.usage = (
        "%(prog)s PROBLEM INPUT OUTPUT [ANSWER]\n       %(prog)s --kattis PROBLEM INPUT ANSWER FEEDBACK_DIR < OUTPUT"
    )
    parser.epilog = (
        "Exit status: 0 right, 1 wrong, 2 malformed output, 3 the input or the jury's answer is at fault. "
        "With --kattis: 42 right, 43 wrong, 3 a judge error."
    )
    parser.add_argument("problem", metavar="PROBLEM", help=PROBLEM)
    parser.add_argument("paths", metavar="PATH", nargs="+", help="as in the usage above")
    parser.add_argument("--kattis", action="store_true", help="act as a Kattis output validator")


def _gen(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("problem", metavar="PROBLEM", help=PROBLEM)
    add("--out", required=True, metavar="DIR", help="where to write the tests")
    add("--layout", choices=("oj", "kattis"), default="oj", help="NAME.out, or data/secret/NAME.ans (default: oj)")
    add("--seed", type=int, default=0, metavar="S", help="the same seed gives the same tests (0)")
    add("--force", action="store_true", help="overwrite files of the same names")
    add("--kill", nargs="+", default=[], metavar="WRONG", help="solutions that the suite must defeat")
    add("--time", type=values.seconds, default=20, metavar="S", help="how long to hunt in each of them (20)")
    _jobs(parser)
    _running(parser)


_COMMANDS: dict[str, tuple[str, Callable[[ArgumentParser], None]]] = {
    "crosscheck": ("Compare a problem's solvers and models with each other.", _crosscheck),
    "problems": ("List the built-in problems.", _json),
    "solve": ("Print the answer for an input, in the judge's format.", _solve),
    "hunt": ("Find a small input on which a solution fails.", _hunt),
    "init": ("Guess a problem file from samples, for you to edit.", _init),
    "explain": ("Say why an input has its answer, or has none, and what to change.", _explain),
    "prove": ("Prove the fast solvers right for all boards.", _prove),
    "check": ("Judge one output, as a testlib or Kattis checker.", _check),
    "validate": ("Check that an input is exactly as the judge would write it.", _validate),
    "gen": ("Write a suite of tests with their answers.", _gen),
}
