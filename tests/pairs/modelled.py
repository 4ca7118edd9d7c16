"""The model-written pairs of an algorithm and a model, and traps that are made from them."""

import time
from pathlib import Path
from typing import NamedTuple

from gridproof.problems import load_problem
from gridproof.tasks.prove.proof import Proof, ProofObserver, explored
from gridproof.tasks.prove.sources import Sources
from gridproof.tasks.request import Request

MODELLED = {path.stem: path for path in sorted((Path(__file__).parent.parent / "modelled").glob("*.py"))}
V = 7919  # The one value on which a trap is wrong.


def searched(path: Path, seconds: float, max_size: int) -> Proof:
    """The symbolic search alone on a problem file's `fast`, with no hunt before it and no confirming after."""
    problem = load_problem(str(path)).resized((max_size, max_size))
    comparison = Sources(problem, Request("prove", names=[str(path)])).comparison()
    return explored(comparison, time.monotonic() + seconds, ProofObserver())


class Trap(NamedTuple):
    """A pair whose `fast` gives `wrong` in place of its `answer`, `when` that holds of its `values`."""

    pair: str
    when: str
    wrong: str

    def written_to(self, path: Path) -> Path:
        ending = f"""
right = fast
def fast(*values):
    answer, a = right(*values), values[-1]
    if {self.when}:
        return {self.wrong}
    return answer
"""
        path.write_text(MODELLED[self.pair].read_text("utf-8") + ending, "utf-8")
        return path


_SECOND = f"len(a) == 2 and a[1] == {V}"
_OPTIMA = {
    "cheapest_route": f"len(a) == 1 and answer == {V}",
    "ferris_wheel": f"{_SECOND} and answer == 2",
    "house_robber": _SECOND,
    "longest_increasing_subsequence": f"{_SECOND} and answer == 2",
    "max_subarray": _SECOND,
    "shortest_window": f"{_SECOND} and answer == 2",
    "stick_lengths": f"{_SECOND} and answer > 0",
    "stock_one_trade": f"{_SECOND} and answer > 0",
}
TRAPS = {
    **{f"too high: {pair}": Trap(pair, when, "answer + 1") for pair, when in _OPTIMA.items()},
    **{f"too low: {pair}": Trap(pair, when, "answer - 1") for pair, when in _OPTIMA.items()},
    "false NO: -1": Trap("cheapest_route", f"answer == {V}", "-1"),
    "false NO: 0": Trap("shortest_window", _SECOND, "0"),
    "false NO: a word": Trap("meet_deadlines", f"len(a) == 2 and a[1][0] == {V}", "False"),
    "false NO: no pair": Trap("two_sum", _SECOND, "None"),
    "false NO: no teams": Trap("building_teams", "a == [(3, 1), (1, 2)]", "None"),
    "false NO: no jumps": Trap("fewest_jumps", "a == [1, 3, 2]", "-1"),
    "false YES: a word": Trap("meet_deadlines", f"len(a) == 2 and a[1][0] == {V}", "True"),
    "false YES: a number": Trap("shortest_window", f"{_SECOND} and answer == 0", "2"),
    "false YES: a pair": Trap("two_sum", f"{_SECOND} and answer is None", "[1, 2]"),
    "broken: one place twice": Trap("two_sum", f"{_SECOND} and answer is not None", "[2, 2]"),
    "broken: out of range": Trap("two_sum", f"{_SECOND} and answer is not None", "[0, 2]"),
    "broken: too long": Trap("two_sum", f"{_SECOND} and answer is not None", "[1, 2, 1]"),
    "broken: one team": Trap("building_teams", "a == [(3, 1), (1, 2)]", "[1, 1, 2]"),
    "broken: a sign": Trap("permutation_from_signs", "a == '><'", "[1, 2, 3]"),
}
