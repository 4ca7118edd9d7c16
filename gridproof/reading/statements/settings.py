"""What a statement says of running and judging: the limits on time and memory, files, and the error allowed."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Literal, NamedTuple

_UNITS = {"k": 2**-10, "m": 1, "g": 2**10}
_AMOUNT = r"(?: per test)?\W{0,6}(\d{1,7}(?:\.\d{1,6})?) ?"
_SMALL_NUMBER = r"(?:10 ?\^? ?\{?\(?|1e)-(\d{1,2})|0\.(0{0,15}1)\b"

_TELLS_TO_WRITE = r"(?<!the )\b(?:print|output)\b(?!:)"  # "Output:" begins an example.
_ANY_ANSWER = re.compile(
    r"(?<!not )(?<!n't )\b(?:print|output|return|accept) any(?:one)?\b(?! order)"
    r"|\bany (?!order|case)(?:\w+ ){1,6}(?:accepted|acceptable|considered correct)"
    r"|\b(?:also|another) (?:be )?(?:an? )?(?:(?:valid|correct|possible) (?:answer|output|solution)|accept(?:ed|able))"
    r"|\bany (?:valid|one) (?:answer|solution|order)|\banswer (?:can|may) be any\b"
    rf"|(?:\breturn\b|{_TELLS_TO_WRITE}).{{0,60}}\bany (?:one )?of them\b"
    rf"|{_TELLS_TO_WRITE}.{{0,100}}\bin any order"  # Only what a method returns can be compared in any order.
)
_SEVERAL_ANSWERS = re.compile(
    r"\b(?:are|be|is|exists?) (?:multiple|several|many|more than one) (?:\w+ ){0,2}(?:answers?|solutions?)\b"
)
_TIE_BREAK = re.compile(
    r"\b(?:\w+est|least|most|first|last|minim\w+|maxim\w+|lexicograph\w+|alphabetic\w+|the one|all)\b"
)
_ABOUT_OUTPUT = re.compile(r"\b(?:print|output|return|answer|accept|judge|checker)")
_ASKS_MODULO = re.compile(
    r"\b(?:print|output|return)\b[^.]{0,100} modulo (?:10\^\{?(\d{1,2})\}? ?\+ ?(\d{1,2})|(\d[\d ,]{0,24}\d)) ?\.$"
)
# The order must be that of what is returned, and not of something that a later clause brings in.
_ANY_ORDER = re.compile(r"\breturn\b(?:(?!\b(?:you|which|after|by|when|if|operations?)\b)[^.]){0,150}\bin any order")
_ABOUT_ERROR = re.compile(r"(?s)\b(?:answers?|output|print|accepted|correct|results?|absolute|relative)\b")
_NO_ANSWER = re.compile(r"""(?i)\b(?:print|output)\b[^.,]{0,40}?(?<![\w-])(-1|no|impossible)\b(?:['"]| ?[.,(]| if|$)""")
_ANY_CASE = re.compile(r"\bin any (?:letter )?case(?!,)|\bcase[- ]insensitive|\bnot case[- ]sensitive")
_EXACT_CASE = re.compile(r"\bcase[- ]sensitive|\bcase matters")


class Settings(NamedTuple):
    """How a statement says that programs are run and judged."""

    seconds: float | None = None
    megabytes: float | None = None
    tolerance: float | None = None
    files: tuple[str, str] | None = None  # The files that are read and written in place of the standard streams.
    any_order: bool = False
    many_answers: bool = False
    interactive: bool = False
    error_kind: Literal["absolute", "relative"] | None = None  # If the tolerance is for only one of the two.
    letter_case: Literal["any", "exact"] | None = None  # In the output.
    modulus: int | None = None  # If the answer is asked for modulo this.
    no_answer: str | None = None  # The line that is printed if there is no answer, such as "-1".

    def before(self, other: "Settings") -> "Settings":
        """Return these settings, with the other's where these say nothing."""
        values: list[Any] = [ours or theirs for ours, theirs in zip(self, other, strict=True)]
        return Settings(*values)


def settings_in(text: str, about_output: str = "") -> Settings:
    """Read the settings from a statement in plain notation. `about_output` is its sections on output and its notes."""
    seconds = megabytes = 0.0
    if time := re.search(rf"(?i)time limit{_AMOUNT}(ms|milli|s)", text):
        seconds = float(time[1]) if time[2].lower() == "s" else float(time[1]) / 1000
    if memory := re.search(rf"(?i)memory limit{_AMOUNT}([kmg])", text):
        megabytes = float(memory[1]) * _UNITS[memory[2].lower()]
    files = [re.search(rf"(?i){way}put[^\n]{{0,20}}file:? ([\w-]+\.(?:{way}|txt))\b", text) for way in ("in", "out")]
    sentences = re.split(r"(?<=[.!?])\s+", text.lower())
    tolerance = _tolerance(" ".join(filter(_ABOUT_ERROR.search, sentences)))
    return Settings(
        seconds=seconds or None,
        megabytes=megabytes or None,
        tolerance=tolerance,
        files=(files[0][1], files[1][1]) if files[0] and files[1] else None,
        any_order=any(map(_ANY_ORDER.search, sentences)),
        many_answers=_accepts_many(sentences),
        error_kind=_error_kind(text.lower()) if tolerance else None,
        letter_case=_letter_case(sentences),
        modulus=_modulus(sentences),
        no_answer=_no_answer(about_output),
        interactive=bool(re.search(r"(?i)\bis an interactive (?:problem|task)|problem is interactive", text)),
    )


def _tolerance(text: str) -> float | None:
    for cue in re.finditer(r"(?i)(?:absolute|relative) (?:\w+ ){0,2}(?:error|difference)|\bwithin\b|\berror of", text):
        if small := re.search(_SMALL_NUMBER, text[cue.end() :][:150].split(". ")[0]):
            return 10.0 ** -(int(small[1]) if small[1] else len(small[2]))
    return None


def _error_kind(text: str) -> Literal["absolute", "relative"] | None:
    """Return the one kind of error that the text names. If the other is so much as hinted at, both are allowed."""
    if re.search(r"\babsolute (?:error|difference|precision)", text) and not re.search(r"\brelative|max ?\( ?1", text):
        return "absolute"
    if re.search(r"\brelative (?:error|difference|precision)", text) and not re.search(r"\babsolute|max ?\( ?1", text):
        return "relative"
    return None


def _accepts_many(sentences: Sequence[str]) -> bool:
    """Return whether several answers are right. They are not if the statement goes on to say which one it wants."""
    for sentence, following in pairwise([*sentences, ""]):
        if _ANY_ANSWER.search(sentence):
            return True
        several = _SEVERAL_ANSWERS.search(sentence)
        if several:
            rest = sentence[several.end() :]
            says_what_to_do = _ABOUT_OUTPUT.search(rest)
            if not _TIE_BREAK.search(rest if says_what_to_do else f"{rest} {following}"):
                return True
    return False


def _modulus(sentences: Sequence[str]) -> int | None:
    """Return the one modulus that a sentence ends by asking for, unless it may apply to only a part of the answer."""
    asking = [sentence for sentence in sentences if re.search(r"\bmodulo\b", sentence)]
    moduli: set[int | None] = set()
    for sentence in asking:
        found = _ASKS_MODULO.search(sentence)
        if not found or re.search(r"\b(?:xor|and|or|each|every|if|not|sum of)\b", found[0]):
            moduli.add(None)
        else:
            moduli.add(10 ** int(found[1]) + int(found[2]) if found[1] else int(re.sub(r"\D", "", found[3])))
    return moduli.pop() if len(moduli) == 1 else None


def _no_answer(about_output: str) -> str | None:
    words = {word.upper() for word in _NO_ANSWER.findall(about_output)}
    return words.pop() if len(words) == 1 and re.search(r"(?i)\b(?:if|otherwise)\b", about_output) else None


def _letter_case(sentences: Sequence[str]) -> Literal["any", "exact"] | None:
    about_output = [sentence for sentence in sentences if re.search(r"\b(?:print|output|judge|checker)", sentence)]
    if any(map(_ANY_CASE.search, about_output)):
        return "any"
    return "exact" if any(map(_EXACT_CASE.search, about_output)) else None
