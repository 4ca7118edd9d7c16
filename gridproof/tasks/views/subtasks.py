"""Verdicts by subtask, for one solution or many."""

from collections.abc import Mapping, Sequence
from typing import Any

from gridproof.core.subtask import Subtask, score
from gridproof.core.verdicts import Verdict
from gridproof.core.words import counted
from gridproof.search.results import Result
from gridproof.tasks.views.tables import table_lines


def score_json(subtasks: Sequence[Subtask], results: Mapping[Subtask, Result[Any]]) -> dict[str, Any]:
    verdicts = {each.name: results[each].verdict if each in results else Verdict.UNDECIDED for each in subtasks}
    return {"score": score(subtasks, verdicts), "subtasks": verdicts}


def score_text(points: float | None) -> str:
    return "?" if points is None else f"{points:g}"


def subtask_lines(
    subtasks: Sequence[Subtask], results: Mapping[Subtask, Result[Any]], saved: Mapping[Subtask, str]
) -> list[str]:
    scored, rows = score_json(subtasks, results), [["subtask", "points", "verdict", "counterexample"]]
    for each in subtasks:
        result = results.get(each)
        none = f"none in {counted(result.different, 'input')}" if result and not result.finding else ""
        points = f"{score_text(score([each], scored['subtasks']))} of {each.points:g}"
        rows.append([each.name, points, scored["subtasks"][each.name], none or saved.get(each, "")])
    if scored["score"] is None:
        total = "No score, since a subtask is a suspect or undecided."
    else:
        total = f"Score: {scored['score']:g} of {sum(each.points for each in subtasks):g}."
    if Verdict.PASSED in scored["subtasks"].values():
        total += " Passed means that no counterexample was found. It is not a proof."
    return [*table_lines(rows), total]
