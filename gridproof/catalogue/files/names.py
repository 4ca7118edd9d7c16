"""Names that both kinds of problem file may define."""

import re
from collections.abc import Callable
from typing import Any

from gridproof.core.answers import Answer, AnswerFormat
from gridproof.running.user_code import UserCode


def is_positive(value: object) -> bool:
    return isinstance(value, int | float) and value > 0


def own_families(code: UserCode) -> dict[str, Callable[..., Any]]:
    def are_families(value: object) -> bool:
        return isinstance(value, dict) and all(isinstance(name, str) and callable(make) for name, make in value.items())

    families = code.get("FAMILIES", "a dict from names to functions", are_families, {})
    return {re.sub(r"[^\w-]", "-", name): make for name, make in families.items()}


def traits(form: AnswerFormat, _test: object, answer: Answer) -> list[str]:
    if form.may_be_no:
        return ["NO" if answer is None else "YES"]
    short = isinstance(answer, int | str) and len(text := str(answer).strip()) <= 20 and "\n" not in text
    return [f"answering {text}"] if short else []
