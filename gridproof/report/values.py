"""A described test, by the names of its values."""

from gridproof.inputs.described.tests import Test

_WIDTH = 90
_SHOWN_NAMES = 20


def value_lines(test: Test) -> list[str]:
    return [f"{name} = {_shown(value)}" for name, value in list(test.values.items())[:_SHOWN_NAMES]]


def _shown(value: object) -> str:
    if isinstance(value, str) and len(value) > _WIDTH:
        return f"{value[:_WIDTH]!r}… ({len(value):,} characters)"
    if not isinstance(value, list):
        return repr(value)
    parts, room = [], _WIDTH
    for item in value:
        parts.append(_shown(item))
        if (room := room - len(parts[-1]) - 2) < 0:
            break
    return f"[{', '.join(parts)}]" if len(parts) == len(value) else f"[{', '.join(parts)}, …] ({len(value):,} items)"
