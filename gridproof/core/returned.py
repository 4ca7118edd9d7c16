"""What a LeetCode method returns, as a line of JSON."""

import json
from collections.abc import Iterable, Iterator

from gridproof.core.answers import AnswerFormat, Lengths, Malformed, quoted

compact = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, check_circular=False, default=list).encode


class Returned(AnswerFormat):
    def tokens(self, text: str) -> Iterable[str]:
        return [line for line in text.split("\n") if line.strip()]

    def read(self, tokens: Iterator[str], lengths: Lengths) -> str:
        line = next(tokens, "")
        try:
            return compact(json.loads(line))
        except (ValueError, RecursionError):
            raise Malformed(f"Expected a value in JSON, but the output has {quoted(line)}.") from None

    def text_for(self, value: object) -> str:
        return compact(value)
