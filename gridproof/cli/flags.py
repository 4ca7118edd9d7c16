"""The kinds of value that flags take, and the groups of flags that several commands share."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from gridproof.core.geometry import Cell, Shape
from gridproof.tasks.request import FAILURES


def whole(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if re.fullmatch(r"[0-9]{1,12}", text) and least <= int(text) <= most:
            return int(text)
        raise ArgumentTypeError(f"expected a whole number from {least} to {most:,}, not {text!r}")

    return parse


def seconds_or_zero(text: str) -> float:
    if match := re.fullmatch(r"([0-9]{1,6}(?:\.[0-9]*)?|\.[0-9]+)s?", text):
        return float(match[1])
    raise ArgumentTypeError(f"expected seconds, such as 2 or 0.5, not {text!r}")


def seconds(text: str) -> float:
    if value := seconds_or_zero(text):
        return value
    raise ArgumentTypeError("must be more than 0")


def megabytes(text: str) -> float:
    match = re.fullmatch(r"([0-9]{1,6}(?:\.[0-9]+)?) ?(?:([kmg])i?b?)?", text.lower())
    if not match or not float(match[1]):
        raise ArgumentTypeError(f"expected megabytes, such as 256, or a size such as 512K or 1G, not {text!r}")
    return float(match[1]) * {"k": 1 / 1024, "g": 1024}.get(match[2], 1)


def large_number(text: str) -> int:
    """Parse a number such as 200000, 200,000, 2e5, 10^9 or 2*10^5."""
    plain = re.sub(r"[,_](?=[0-9]{3})", "", text)
    if match := re.fullmatch(
        r"([1-9][0-9]{0,39})(?:(?:[eE]|\*10(?:\^|\*\*))([0-9]{1,2}))?|10(?:\^|\*\*)([0-9]{1,2})", plain
    ):
        return int(f"{match[1] or 1}{'0' * int(match[2] or match[3] or 0)}")
    raise ArgumentTypeError(f"expected a positive whole number, such as 1000 or 1e9, not {text!r}")


def named_limit(text: str) -> tuple[str, int]:
    name, _, most = text.rpartition("=")
    if not name:
        raise ArgumentTypeError(f"expected a name and a number, such as k=10, not {text!r}")
    return name.strip(), large_number(most.strip())


def size(text: str) -> Shape:
    with suppress(ArgumentTypeError):
        sides = list(map(large_number, re.split("[xX×]", text, maxsplit=1)))
        if max(sides) < 10**9:
            return sides[0], sides[-1]
    raise ArgumentTypeError(f"expected a size, such as 50, 2e5 or 20x30, not {text!r}")


def cell(text: str) -> Cell:
    if match := re.fullmatch(r"\(?([1-9][0-9]{0,8})(?:, *| +)([1-9][0-9]{0,8})\)?", text):
        return int(match[1]) - 1, int(match[2]) - 1
    raise ArgumentTypeError(f"expected ROW,COL counted from 1, such as 2,3, not {text!r}")


def tolerance(text: str) -> float:
    if re.fullmatch(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE]-?[0-9]{1,2})?", text) and float(text) > 0:
        return float(text)
    raise ArgumentTypeError(f"expected a positive number, such as 1e-6, not {text!r}")


STYLES = ("auto", "stdin", "leetcode")
JUDGES = ("atcoder", "codeforces", "cses", "kattis", "leetcode")
PROBLEM = "a name from `gridproof problems`, or the path of a problem file or a Kattis package"
SOLUTION = "C, C++, Java, Kotlin, Python, JavaScript, Rust, Go or an executable"


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def add_jobs(parser: ArgumentParser) -> None:
    parser.add_argument("--jobs", type=whole(1, 256), metavar="J", help="processes (default: all cores)")


def add_one_input(parser: ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM", help=PROBLEM)
    parser.add_argument("file", metavar="FILE", nargs="?", default="-", help="the input (default: standard input)")


def add_search(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--seed", type=int, metavar="S", help="the same seed gives the same inputs (default: random)")
    add_jobs(parser)
    add("--shrink-time", type=seconds_or_zero, default=20, metavar="S", help="limit on shrinking (20)")
    add("--out", default=FAILURES, metavar="DIR", help=f"where counterexamples are saved ({FAILURES})")
    add("--replay", metavar="FILE", help="try this input and no other")
    add_json(parser)


def add_running(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("running a solution").add_argument
    add("--flags", default="", help="more flags for the compiler, or for the interpreter if there is none")
    add("--judge", type=str.lower, choices=JUDGES, help="build and run it as this site does (default: the problem's)")
    add("--python", metavar="PROGRAM", help="the interpreter for Python, such as pypy3 (default: gridproof's own)")
    add("--no-sanitizers", action="store_true", help="do not look for undefined behaviour in C and C++")
    add("--style", choices=STYLES, default="auto", help="how the solution takes its input")
    add("--time-limit", type=seconds, metavar="S", help="CPU time for a run (default: the problem's)")
    add("--memory-limit", type=megabytes, metavar="MB", help="default: the problem's")
    add("--stack", type=megabytes, metavar="MB", help="default: the judge's, or the memory limit")
    add("--output-limit", type=megabytes, metavar="MB", help="default: 64")
    add(
        "--max-size",
        type=size,
        metavar="NxM",
        help="the largest size, such as 2e5, or rows x columns",
    )


def add_oracles(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("judging its answers").add_argument
    add("--against", metavar="REFERENCE", help="a slow solution that you trust, in any language")
    add(
        "--checker",
        metavar="PROGRAM",
        help="a Python file with check(), or a testlib checker, if several answers are right",
    )
    add("--tolerance", type=tolerance, metavar="EPS", help="the absolute or relative error allowed in numbers")
    any_order: dict[str, Any] = {"dest": "any_order", "action": "store_const", "default": 0}
    add("--any-order", const=1, help="LeetCode: the returned list may be in any order", **any_order)
    add("--any-order-inside", const=2, help="and so may the lists within it", **any_order)


def add_verdicts(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--trust-guess", action="store_true", help="I have read the guess, and it is right: give a suspect its verdict")
    add("--verbose", action="store_true", help="print the whole report")


def add_interactor(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--interactor", metavar="PROGRAM", help="a testlib or Kattis interactor; a sample is then its hidden input"
    )


def add_guessing(parser: ArgumentParser) -> Callable[..., object]:
    add = parser.add_argument_group("guessing the input, if no PROBLEM is named").add_argument
    add("--statement", metavar="FILE", help="the whole statement, as copied text, HTML, Markdown or TeX; - is stdin")
    add("--ask", metavar="COMMAND", help="have a language model read the statement (default: $GRIDPROOF_ASK)")
    add("--assume", action="append", metavar="EXPRESSION", help="a rule for every input, such as 'n %% 2 == 0'")
    add("--sample", action="append", metavar="FILE|DIR", help="a sample input, or a folder of them (default: found)")
    add("--limits", metavar="FILE", help="the constraints, as pasted from the statement")
    add("--max-value", type=large_number, metavar="V", help="the greatest value allowed, such as 1e9")
    add("--method", metavar="NAME", help="LeetCode: the method to call, if that is unclear")
    return add


def add_tools(add: Callable[..., object]) -> None:
    add("--generator", metavar="PROGRAM", help="your own generator, which is called with a seed")
    add("--validator", metavar="PROGRAM", help="your own validator, which exits with 0 if an input is legal")
