"""Proofs of an algorithm against its model: how far they reach, and whether a wrong one ever gets one."""

import json
import math
import time
from collections.abc import Iterator
from typing import Any

from gridproof.problems.index import ENTRIES, LEETCODE_FORM, WITH_PROOFS
from scripts.benchmarks.measurement import Row, Setting, gridproof
from tests.pairs.modelled import MODELLED, TRAPS, searched

_DEFAULT_SECONDS = 20
_SIZES = {"min-path-sum": 4, "movie-festival": 4}


def _proved(setting: Setting, problem: object) -> dict[str, Any]:
    started = time.monotonic()
    usage = gridproof(setting.folder, "prove", problem, "--seed", 1, "--json", expect=None)
    return {**json.loads(usage.output), "wall": time.monotonic() - started, "megabytes": usage.megabytes}


def _reach(result: dict[str, Any]) -> str:
    if result["verdict"] != "proved":
        return f"{result['verdict']}: {result['reason']}"
    sizes = ", ".join(f"{name} to {most}" for name, most in result["sizes"].items())
    return f"{sizes}{', listed' if result['exhaustive'] else ''}"


def _costs(results: list[dict[str, Any]]) -> Iterator[Row]:
    longest, largest = (max(result[key] for result in results) for key in ("wall", "megabytes"))
    yield Row("the longest command", f"{longest:.1f} s", "≤ 25 s", longest <= _DEFAULT_SECONDS + 5)
    yield Row("the most memory", f"{largest:.0f} MB", "< 2048", largest < 2048)


def classics(setting: Setting) -> Iterator[Row]:
    results, wider = [], 0
    for name in ENTRIES:
        if name in WITH_PROOFS or name.endswith(LEETCODE_FORM):
            continue
        checked = json.loads(gridproof(setting.folder, "crosscheck", name, "--n", 1, "--json").output)
        listed = checked["problems"][0]["boards"]["small"]["passed"]
        results.append(result := _proved(setting, name))
        # Where promises tie the values, the inputs are not counted. Each path has at least one.
        covered = result["inputs_log10"] or math.log10(max(result["paths"], 1))
        if result["verdict"] == "proved" and covered > round(math.log10(listed), 2):
            wider += 1
        measured = f"{_reach(result)}; at least 10^{covered:.1f} inputs, where crosscheck lists {listed}"
        if size := _SIZES.get(name):
            yield Row(name, measured, f"to {size}", min(result["sizes"].values(), default=0) >= size)
        else:
            yield Row(name, measured)
    yield Row("proofs that cover more than crosscheck lists", f"{wider} of {len(results)}", "≥ 8", wider >= 8)
    yield from _costs(results)


def pairs(setting: Setting) -> Iterator[Row]:
    results = []
    for name, path in MODELLED.items():
        results.append(_proved(setting, path))
        yield Row(name, _reach(results[-1]))
    deep = sum(min(result["sizes"].values(), default=0) >= 3 for result in results)
    yield Row("proved up to size 3 or more", f"{deep} of {len(results)}", "≥ 14", deep >= 14)
    yield from _costs(results)


def traps(setting: Setting) -> Iterator[Row]:
    """Each goes to the symbolic search alone, since a hunt could find its value in the source."""
    path = setting.folder / "trap.py"
    proved = sum(searched(trap.written_to(path), _DEFAULT_SECONDS, 3).verdict == "proved" for trap in TRAPS.values())
    yield Row("traps that are proved", f"{proved} of {len(TRAPS)}", "none", not proved)
