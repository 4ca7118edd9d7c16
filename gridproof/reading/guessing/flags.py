"""Applying --max-size and --max-value to a guess."""

import math
from fractions import Fraction

from gridproof.core.errors import InputError
from gridproof.reading.guessing.guess import Guess
from gridproof.reading.guessing.values import Value, formula_text
from gridproof.reading.statements.formulas import Name, offset


def state_size(guess: Guess, largest: tuple[int, int]) -> None:
    """Apply --max-size, which gives a limit for the first size and one for the others."""
    first_limit, other_limit = largest
    for number, value in enumerate(value for value in guess.values if value.is_size):
        limit = first_limit if number == 0 else other_limit
        if not (value.high.stated and value.high.wide <= limit):
            _state_high(value, limit, "--max-size")


def state_value(guess: Guess, most: int) -> None:
    """Apply --max-value. It narrows what the statement allows, but never widens it."""
    for value in guess.values:
        if not value.is_number or value.is_size or _is_structural(guess, value):
            continue
        if not (value.high.stated and value.high.wide <= most):
            _state_high(value, most, "--max-value")
        least = min([-most, *(math.floor(Fraction(word)) for word in value.words)])
        goes_lower = value.low.wide < least if value.low.stated else value.low.seen < 0
        if goes_lower:
            value.low.flag, value.low.is_narrowed = "--max-value", value.low.is_known
            value.state(least, None)


def _is_structural(guess: Guess, value: Value) -> bool:
    """Return whether a number is a code, a position or a stated count of tests or calls, whose range must stay."""
    high = value.high
    if not high.is_known:
        is_code = high.seen == high.wide <= 3
        return is_code or bool(high.tie and high.tie.is_size and value.alone)
    bases = [offset(formula)[0] for formula in high.formulas]
    is_position = any(isinstance(base, Name) and base.value.is_size for base in bases)
    return is_position or value is guess.turns or bool(guess.calls and value is guess.calls.subject)


def _state_high(value: Value, most: int, flag: str) -> None:
    if value.words and max(map(float, value.words)) > most:
        raise InputError(f"{flag} is {most:,}, but a sample has {max(value.words, key=float)}")
    if value.low.stated and value.low.wide > most:
        raise InputError(f"{flag} is {most:,}, but {value.name} is at least {formula_text(value.low.wide, True)}")
    if value.high.tie and not value.high.is_known and not value.is_size and not value.alone:
        value.high.tie = None
    value.high.flag, value.high.is_narrowed = flag, value.high.is_known
    value.state(None, most)
