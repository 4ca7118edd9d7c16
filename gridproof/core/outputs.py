"""Between answers and what a program prints or a Python function returns."""

from collections.abc import Iterable, Sequence
from typing import TypeGuard

from gridproof.core.answers import Answer, AnswerFormat, Lengths, Malformed, YesNo, quoted
from gridproof.core.verdicts import Fault


def read_output(form: AnswerFormat, text: str, lengths: Iterable[Lengths]) -> tuple[list[Answer], Fault | None]:
    """An answer for each test, up to the first that is malformed, and what is wrong with that one."""
    tokens = iter(form.tokens(text))
    answers = []
    try:
        for each in lengths:
            answers.append(form.read(tokens, each))
    except Malformed as error:
        return answers, Fault(str(error))
    if extra := next(tokens, ""):
        return answers[:-1], Fault(f"The output goes on after the answer, with {quoted(extra)}.")
    return answers, None


def write_output(form: AnswerFormat, answers: Sequence[Answer]) -> str:
    return "".join(map(form.write, answers))


def answer_from_python(form: AnswerFormat, value: object, lengths: Lengths) -> Answer | Fault:
    """What a Python function returned, read as if a program had printed it."""
    text = form.text_for(value)
    if text is None and value is None:
        return None if form.may_be_no else Fault("The function returned None, not an answer.")
    if text is None:
        text = value if isinstance(value, str) else _text(value)
        text = f"{form.yes}\n{text}" if isinstance(form, YesNo) and not isinstance(value, str) else text
    answers, fault = read_output(form, text, [lengths])
    return fault or answers[0]


def _text(value: object) -> str:
    """A list of numbers is one line. Anything else with parts has a line for each."""
    if not _has_parts(value):
        return _word(value)
    parts = list(value)
    if isinstance(value, list) and set(map(type, parts)) <= {int, float}:
        return " ".join(map(str, parts))
    return "\n".join([_line(part) if _has_parts(part) else _word(part) for part in parts])


def _line(value: Iterable[object]) -> str:
    parts = list(value)
    return _text(parts) if parts and _has_parts(parts[0]) else " ".join(map(str, parts))


def _word(value: object) -> str:
    if isinstance(value, bool):
        return "YES" if value else "NO"
    return str(value)


def _has_parts(value: object) -> TypeGuard[Iterable[object]]:
    return not isinstance(value, str | int) and isinstance(value, Iterable)
