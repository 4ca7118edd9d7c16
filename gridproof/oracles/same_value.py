"""Comparing what two LeetCode methods return."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from gridproof.core.answers import Answer
from gridproof.core.returned import compact
from gridproof.core.signature import Signature
from gridproof.core.verdicts import Fault

LEETCODE_TOLERANCE = 1e-5
_ORDER_HINTS = {
    1: "The same items are in another order. If any order is right, add --any-order.",
    2: "The same items are in another order, also within the inner lists. If that is right, add --any-order-inside.",
}


def tolerance_of(signature: Signature | None) -> float:
    """LeetCode allows an error only in decimals."""
    is_whole = signature and signature.tells_integers and signature.result.startswith(("int", "long"))
    return 0 if is_whole else LEETCODE_TOLERANCE


@dataclass(frozen=True)
class SameValue:
    tolerance: float = LEETCODE_TOLERANCE  # For numbers that are not both integers.
    unordered: int = 0  # How many levels of list may be in any order.

    def __call__(self, tests: Sequence[object], answer: Answer, expected: Answer, whose: str) -> Fault | None:
        if answer == expected:
            return None
        got, right = json.loads(str(answer)), json.loads(str(expected))
        difference = self._difference(_sorted(got, self.unordered), _sorted(right, self.unordered), "")
        if difference is None:
            return None
        place, ours, theirs = difference
        hints = (hint for levels, hint in _ORDER_HINTS.items() if _sorted(got, levels) == _sorted(right, levels))
        lead = (
            f"The answers first differ at {place}{', once sorted' if self.unordered else ''}: it has"
            if place
            else "It returns"
        )
        return Fault(f"{lead} {_shown(ours)}, but {whose} gives {_shown(theirs)}.", hint=next(hints, ""))

    def _difference(self, got: Any, right: Any, place: str) -> tuple[str, Any, Any] | None:
        if isinstance(got, list) and isinstance(right, list) and len(got) == len(right):
            pairs = enumerate(zip(got, right, strict=True))
            return next(filter(None, (self._difference(a, b, f"{place}[{k}]") for k, (a, b) in pairs if a != b)), None)
        if {type(got), type(right)} in ({float}, {int, float}):
            return None if abs(got - right) <= self.tolerance * max(1, abs(right)) else (place, got, right)
        return None if got == right else (place, got, right)


def _sorted(value: Any, levels: int) -> Any:
    if not levels or not isinstance(value, list):
        return value
    items = [_sorted(item, levels - 1) for item in value]
    return sorted(items, key=None if all(isinstance(item, int | float) for item in items) else compact)


def _shown(value: object) -> str:
    text = compact(value)
    return text if len(text) <= 60 else f"{text[:60]}…"
