"""Reading a whole statement, given as copied text, HTML, Markdown or TeX: its sections, samples and sentences."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import NamedTuple

from gridproof.core.errors import InputError
from gridproof.reading.statements import typography
from gridproof.reading.statements.claims import Force, SentenceClaim, claim_in
from gridproof.reading.statements.formulas import Operation, formulas_in, names_in
from gridproof.reading.statements.givens import about_the_given
from gridproof.reading.statements.phrases import GUARANTEE, SOME_TESTS
from gridproof.reading.statements.powers import Powers
from gridproof.reading.statements.settings import Settings, settings_in

LEGEND, INPUT, OUTPUT, CONSTRAINTS, OTHER = "legend", "input", "output", "constraints", "other"
_SAMPLE_INPUT, _SAMPLE_OUTPUT, _BOTH, _SAMPLES = "sample input", "sample output", "both", "samples"

_NUMBER = r"(?: ?#?\d+)?"
_HEADINGS = {
    _BOTH: rf"(?:sample )?input{_NUMBER}\s+(?:sample )?output{_NUMBER}",
    _SAMPLE_INPUT: rf"(?:sample|example) input{_NUMBER}|input (?:example{_NUMBER}|#?\d+)|(?:入力例|(?:输入样例"
    rf"|样例输入)){_NUMBER}",
    _SAMPLE_OUTPUT: rf"(?:(?:sample|example) output|output example|出力例|输出样例|样例输出){_NUMBER}|output (?:#?\d+"
    r"|for .*input.*)",
    _SAMPLES: rf"(?:(?:sample|example)s?|примеры?|(?:输入输出)?样例|示例){_NUMBER}",
    INPUT: r"(?:the )?input(?: format| specification| description| data|file)?(?: \(.*\))?|入力|indata"
    r"|входные данные|формат (?:ввода|входных данных)|输入(?:格式|描述)?",
    OUTPUT: r"(?:the )?output(?: format| specification| description| data|file)?(?: \(.*\))?|出力|utdata"
    r"|выходные данные|формат (?:вывода|выходных данных)|输出(?:格式|描述)?",
    CONSTRAINTS: r"constraints?|limits|制約|ограничения|数据范围|(?:说明/)?提示",
    LEGEND: r"(?:problem )?(?:statement|description)|問題文|условие|题目描述",
    OTHER: rf"notes?|explanations?{_NUMBER}|scoring|poängsättning|(?:subtasks?"
    r"|test group)(?: #?\d+)?(?: [(\[].*)?|partial (?:score|points)|follow.?up|hints?|interaction"
    r"|примечани[ея]|система оценки|解释|进阶|seen this question.*|accepted|topics|companies|editorial"
    r"|copyright\b.*",  # A page's footer.
}
_HEADING = re.compile(
    "(?i)(?:" + "|".join(f"(?P<{kind.replace(' ', '_')}>{words})" for kind, words in _HEADINGS.items()) + r")"
    r"(?: ?(?:copy|скопировать))?(?: ?[:\uff1a](?: ?copy$)? ?(?P<rest>.*))?"
)
_DECORATION = re.compile(r"^[#\s]+|\*\*|^\\(?=(?:Input|Output)File|Examples?$|Notes?$)")
_FENCE = re.compile(r"\s*(?:```|~~~)\w*\s*|\\(?:begin|end)\{\w+\}")
_ARGUMENT = re.compile(r'`?\w+ ?= |\[ ?"[A-Z]\w*", ?"')  # As LeetCode writes those of a method, or a class's calls.
_PROSE = re.compile(r"(?:\S*[A-Za-z]{2}\S* ){3}.*\S")


class Example(NamedTuple):
    """A sample that a statement shows."""

    text: str
    answer: str | None
    joined: bool = False  # The answer is at the end of `text`, with nothing to show where it starts.


class Sections(NamedTuple):
    """The lines under each kind of heading, and the samples."""

    lines: dict[str, list[str]]
    examples: list[Example]


def sections_of(text: str) -> Sections:
    """Cut a statement at its headings: the story, the input, the output, the constraints and the samples."""
    lines: dict[str, list[str]] = defaultdict(list)
    parts: list[tuple[str, list[str]]] = []
    body = lines[LEGEND]
    in_samples = fenced = False
    # Above the calls of a design problem, LeetCode has the heading on a line of its own.
    text = re.sub(r'(?m)^[*# ]*Input[*: ]*\n\s*(?=\[ ?"[A-Z]\w*", ?")', "Input: ", text)
    # Codeforces names its streams in this way at the top of the page.
    for line in re.sub(r"(?im)^(in|out)put\s*(standard \1put|std\1|\1put\.txt)$", r"\2", text).splitlines():
        if line.lstrip().startswith(("```", "~~~")):
            fenced = not fenced
        kind, rest = _heading(line)
        if not kind or (fenced and not rest and not in_samples) or (kind == OTHER and body is lines[LEGEND]):
            body.append(line)
            continue
        if kind in (INPUT, OUTPUT) and (in_samples or _ARGUMENT.match(rest)) and "format" not in line.lower():
            kind = _SAMPLE_INPUT if kind == INPUT else _SAMPLE_OUTPUT
        if kind == _SAMPLES:  # A bare "Example" before the input is described may be part of the story.
            in_samples |= bool(lines[INPUT] or rest or re.search(r"\d", line))
        elif kind in (_SAMPLE_INPUT, _BOTH):
            in_samples = True
        if kind in (_SAMPLE_INPUT, _SAMPLE_OUTPUT, _BOTH):
            body = []
            parts.append((kind, body))
        else:
            body = lines[OTHER if kind == _SAMPLES else kind]
            lines[OTHER].append(line)  # A heading may name a file.
        body.append(rest)
    return Sections(lines, _examples(parts))


def _heading(line: str) -> tuple[str, str]:
    """Return the kind of heading that a line is, or "", and what follows the heading on that line."""
    heading = _HEADING.fullmatch(_DECORATION.sub("", line[:3000]).strip().replace("\xa0", " "))
    if not heading:
        return "", ""
    kind = next((each for each in _HEADINGS if heading[each.replace(" ", "_")]), "")
    return kind, heading["rest"] or ""


def _examples(parts: list[tuple[str, list[str]]]) -> list[Example]:
    examples: list[Example] = []
    for kind, lines in parts:
        if kind == _BOTH:
            examples.append(_side_by_side(_content(lines)))
        elif kind == _SAMPLE_INPUT:
            examples.append(Example("\n".join(_content(lines)).replace("`", "") + "\n", None))
        elif examples and examples[-1].answer is None:
            examples[-1] = examples[-1]._replace(answer="\n".join(_answer(_content(lines))).strip("`") + "\n")
    # Where other answers have no words, a lone sentence is a remark under an answer that may be empty.
    if any(each.answer and not re.search(r"[^\W\d]", each.answer) for each in examples):
        examples = [each._replace(answer=None) if _is_remark(each.answer) else each for each in examples]
    return [_as_call(each) if _ARGUMENT.match(each.text) else each for each in examples if each.text.strip()]


def _is_remark(answer: str | None) -> bool:
    return bool(answer and _PROSE.search(answer[:200]) and answer.endswith(".\n"))


def _as_call(example: Example) -> Example:
    """Put a LeetCode answer on one line, or drop it if it is only described."""
    try:
        return example._replace(answer=json.dumps(json.loads(example.answer or "")) + "\n")
    except (ValueError, RecursionError):
        return example._replace(answer=None)


def _content(lines: list[str]) -> list[str]:
    """Return the lines between the first fences, or else all but the copy button."""
    fences = [place for place, line in enumerate(lines) if _FENCE.fullmatch(line)]
    if fences:
        opens = not "".join(lines[: fences[0]]).replace("Copy", "").strip()
        lines = lines[fences[0] + 1 : [*fences, len(lines)][1]] if opens else lines[: fences[0]]
    text = "\n".join(line.rstrip(" \xa0") for line in lines).strip("\n")
    return re.sub(r"\A(?:\s*Copy\n)+|\nCopy\Z", "", text).strip("\n").split("\n")


def _answer(lines: list[str]) -> list[str]:
    """Return the lines of an answer, without an explanation or the rest of the page that follows with no heading."""
    seen = set(lines[0].split())
    after_gap = False
    for place, line in enumerate(lines[1:], 1):
        new_words = [word for word in line.split() if re.search(r"[^\W\d]{2}", word) and word not in seen]
        if (after_gap and new_words) or (_PROSE.search(line[:200]) and len(new_words) > 2):
            return lines[: _start_of_sentence(lines, place)]
        seen |= set(line.split())
        after_gap = not line.strip()
    return lines


def _start_of_sentence(lines: list[str], place: int) -> int:
    """Return the line on which a sentence starts. A copy breaks it at each formula, and so leaves words above it."""
    start = place
    while start > 1 and not lines[start][:1].isupper() and re.search(r"[A-Za-z]{2}", lines[start - 1]):
        start -= 1
    return start if lines[start][:1].isupper() else place


def _side_by_side(lines: list[str]) -> Example:
    """Split a sample that was a table. Its two cells are copied one after the other, or from a PDF line by line."""
    if re.search(r"\S(?:\t|   +)\S", lines[0]):
        cells = [[*re.split(r"\t|   +", line, maxsplit=1), ""] for line in _answer(lines)]
        text, output = ("\n".join(row[k].strip() for row in cells).strip() + "\n" for k in (0, 1))
        return Example(text, output)
    gap = next((place for place, line in enumerate(lines) if not line.strip()), len(lines))
    answer = [line for line in lines[gap:] if line.strip()][:1]
    if not answer or _PROSE.search(answer[0][:200]):
        return Example("\n".join(lines[:gap]) + "\n", None, joined=True)
    return Example("\n".join(lines[:gap]) + "\n", "\n".join(_answer(lines[lines.index(answer[0], gap) :])) + "\n")


MOST_BYTES = 2 * 2**20
_MOST_CHARACTERS = 20_000  # In one section. Real ones have a tenth of that.
_HTML = re.compile(r"(?i)<(?:html|body|div|p|ul|pre|span|section|h[1-6])(?: [^<>]*)?>")
_BULLET = re.compile(r"^\s*(?:[-*•·+]\s+|•)")
_TERM = r"[A-Za-z\u03b1-\u03c9][A-Za-z0-9]*'?(?:_(?:\{(?:[^{}]|\{[^{}]*\})*\}|\w)|\([^()]*\)|\[[^\[\]]*\])*"
_BLOCK_LINE = re.compile(rf"(?:(?>{_TERM})|\d|[…⋮:. ~]|\{{\}})+")
_TWICE = re.compile(r"[<=] 2[A-Za-z]\b")
_FORM = re.compile(r"(?:\w+ = )?(\d|[A-Za-z]{2,}|[-+?!A-Z])((?: [A-Za-z]\w*(?:\{\w+\})?)*)")


@dataclass(frozen=True)
class Statement:
    """All that was understood of a statement."""

    claims: Sequence[SentenceClaim] = ()
    examples: Sequence[Example] = ()
    settings: Settings = field(default_factory=Settings)
    blocks: Sequence[Sequence[str]] = ()  # The input's format, as lines such as "A_1 … A_N".
    forms: Sequence[Sequence[str]] = ()  # The forms of queries, such as ["1", "l", "r"].
    description: Sequence[str] = ()  # The sentences that tell of the input, in order.
    story: str = ""
    text: str = ""  # All of it, without any HTML.
    names: frozenset[str] = frozenset()
    powers: Sequence[str] = ()  # Those that copying flattened, such as "104 as 10^4".
    guessed_powers: Sequence[tuple[int, int]] = ()  # Of those, the ones that may be just numbers, as (104, 10000).
    whole: bool = False  # If not, it is only a list of limits.

    @property
    def sentences(self) -> list[str]:
        return [claim.text for claim in self.claims]

    @property
    def mentioned(self) -> set[str]:
        """Return the names in its comparisons."""
        facts = (fact.content for claim in self.claims for fact in claim.facts)
        return {name.stem for fact in facts if isinstance(fact, Operation) for name in names_in(fact)}


def read_statement(
    text: str, parameters: Collection[str] = (), whole: bool = True, is_for_a_model: bool = False
) -> Statement:
    """Read a statement, or if not `whole` a list of limits. `parameters` are the names in a method's signature."""
    if len(text.encode()) > MOST_BYTES:
        raise InputError(f"it is larger than the limit of {MOST_BYTES >> 20} MB; save only the statement")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    is_copy = not re.search(r"\\le|\$|<sup>", text)  # In a page's own source, 105 is just that.
    if _HTML.search(text):
        from gridproof.reading.statements.pages import page_text  # Slow to import.

        text = page_text(text)
    shown = text
    if re.search(r"\\(?:section|problemname|begin\{(?:problem|Input)|InputFile)", text):
        from gridproof.reading.statements.tex import tex_text

        text = tex_text(text)
    raw, examples = sections_of(text)
    if not (whole or raw[CONSTRAINTS] or raw[INPUT]):
        raw = {**raw, LEGEND: [], CONSTRAINTS: raw[LEGEND]}
    lines, powers = _plain_sections(raw, is_copy)
    blocks, prose = _blocks(lines[INPUT])
    sentences = {
        Force.STORY: _sentences(lines[LEGEND], wrapped=True),
        Force.PROSE: _sentences(prose, wrapped=True),
        Force.RULE: _sentences(lines[CONSTRAINTS], wrapped=False),
    }
    forms = _forms(lines[LEGEND] + lines[INPUT] + lines[CONSTRAINTS], blocks)
    names = {*parameters, *(name for example in examples for name in re.findall(r"(\w+) = ", example.text[:5000]))}
    names |= {
        name for block in (*blocks, *forms) for line in block for name in re.findall(r"(?<![\w{])[A-Za-z]+", line)
    }
    names |= set(_names([*sentences[Force.PROSE], *sentences[Force.RULE]], names))
    names |= set(_names(re.findall(r"\([^()]*[<>].*?\)", " ".join(sentences[Force.STORY])), names)) - set("ij")
    forced = [(each, _force(each, force)) for force, some in sentences.items() for each in _for_all_tests(some)]
    elsewhere = _sentences([*lines[OUTPUT], "", *lines[OTHER]], wrapped=True)
    forced += [(each, Force.RULE) for each in elsewhere if GUARANTEE.search(each)]
    first = _name_of_first_vertex(" ".join(sentence for sentence, _ in forced))
    claims = [
        claim_in(sentence.replace(f"from {first}", "from vertex 1") if first else sentence, force, names)._replace(
            text=sentence
        )
        for sentence, force in forced
    ]
    for sentence in about_the_given(sentences[Force.STORY]):
        claims.append(SentenceClaim(sentence, Force.STORY, [], unread=True))
    if powers.are_sure:  # Then 2n may be 2^n.
        claims = [each._replace(unread=True) if each.force and _TWICE.search(each.text) else each for each in claims]
    if whole and not (
        is_for_a_model or examples or blocks or prose or any(claim.facts for claim in claims if claim.force)
    ):
        raise InputError("it does not look like a statement: it has no Input or Constraints heading, and no sample")
    return Statement(
        claims=[claim for claim in claims if claim.facts or claim.unread or claim.hints],
        examples=examples,
        settings=settings_in(
            "\n".join(line for some in lines.values() for line in some), "\n".join([*lines[OUTPUT], *lines[OTHER]])
        ),
        blocks=blocks,
        forms=forms,
        description=[sentence for sentence, force in forced if force == Force.PROSE],
        story=" ".join(sentences[Force.STORY]),
        text=shown,
        names=frozenset(names),
        powers=[f"{number} as {base}^{exponent}" for number, (base, exponent) in powers.read.items()],
        guessed_powers=powers.guessed(),
        whole=whole,
    )


def _name_of_first_vertex(text: str) -> str:
    """Return the proper name that the statement gives to vertex 1, as in "City 1 is Oslo", or ""."""
    name = r"(?:the )?[A-Z]\w+(?: [A-Z]\w+)*"
    found = re.search(rf"(?:^|\. )[A-Z][a-z]+ 1 is ({name})[.,]|\b({name}) is [a-z]+ 1[.,]", text)
    return (found[1] or found[2]) if found else ""


def _plain_sections(raw: dict[str, list[str]], is_copy: bool) -> tuple[dict[str, list[str]], Powers]:
    """Return each section's lines in plain notation, and the powers that were restored."""
    texts = {kind: "\n".join(raw.get(kind, ())) for kind in (LEGEND, INPUT, CONSTRAINTS, OUTPUT, OTHER)}
    for kind in (INPUT, CONSTRAINTS):
        if len(texts[kind]) > _MOST_CHARACTERS:
            raise InputError(
                f"its {kind} section is longer than {_MOST_CHARACTERS:,} characters; save only the statement"
            )
    # A page's menus come before the story, and its footer after all else.
    cut = {k: text[-_MOST_CHARACTERS:] if k == LEGEND else text[:_MOST_CHARACTERS] for k, text in texts.items()}
    numbered = [(kind, line) for kind, text in cut.items() for line in typography.rejoined(text).split("\n")]
    plain = list(map(typography.plain, typography.undoubled([line for _, line in numbered])))
    has_limits = [
        is_copy and kind in (LEGEND, INPUT, CONSTRAINTS) and bool(re.search(r"[<>]|exceed|most|than|range", line))
        for (kind, _), line in zip(numbered, plain, strict=True)
    ]
    powers = Powers("\n".join(compress(plain, has_limits)))
    lines: dict[str, list[str]] = {kind: [] for kind in texts}
    for (kind, _), line, is_limit in zip(numbered, plain, has_limits, strict=True):
        lines[kind].append(powers.restored(line) if is_limit else line)
    return lines, powers


def _is_block_line(line: str) -> bool:
    words = re.findall(r"(?<![\w{])[a-z]{2,}(?![\w{(\[])", line)
    is_sentence = re.search(r"[A-Za-z]{2}[.:]$", line) or {"and", "is", "the", "of"} & set(words) or len(words) > 2
    return bool(line) and not is_sentence and len(line) < 300 and bool(_BLOCK_LINE.fullmatch(line))


def _blocks(lines: Sequence[str]) -> tuple[list[list[str]], list[str]]:
    """Split lines into the blocks that show a format, and the other lines."""
    blocks: list[list[str]] = []
    prose: list[str] = []
    in_block, may_start = False, True
    for line in lines:
        bare = line.strip()
        if re.fullmatch(r"```|Copy", bare):
            in_block, may_start = False, True
        elif (in_block or may_start) and _is_block_line(bare) and (in_block or bare[0].isalnum()):
            if not in_block:
                blocks.append([])
            blocks[-1].append(bare)
            in_block = True
        elif bare:
            prose.append(line)
            in_block, may_start = False, bare[-1] in ".:。"
        else:
            prose.append("")
    return blocks, prose if any(prose) else []


def _sentences(lines: Sequence[str], wrapped: bool) -> list[str]:
    """Split lines into sentences.

    With `wrapped`, a line's end is only a space. A copy also breaks the line before or after each formula.
    """
    paragraphs = [""]
    for line in lines:
        last = paragraphs[-1]
        goes_on = re.match(r" ?[.,;:)]| (?:[a-z]{2,} |\()", line) or re.search(r"^[^<>=]*(?:[A-Za-z]{2}|[,(]) $", last)
        if line.strip() and not _BULLET.match(line) and (goes_on or (wrapped and not last.rstrip().endswith(":"))):
            paragraphs[-1] += line if re.match(r" ?[.,;:)]", line) else f" {line}"
        else:
            paragraphs.append(_BULLET.sub("", line))
    ends = re.compile(r"""(?<!i\.e\.)(?<!e\.g\.)(?<!Mr\.)(?<! \.)(?<=[.?]) (?![,'"]\s|and |or )|(?<=。) ?""")
    texts = (re.sub(r" \.(?= [A-Z]|$)(?<! or \.)(?<! and \.)", ".", " ".join(each.split())) for each in paragraphs)
    return [sentence for text in texts for sentence in ends.split(text) if re.search(r"\w", sentence)]


def _for_all_tests(sentences: Sequence[str]) -> Iterator[str]:
    """Leave out the formulas that are listed under a line such as "For 30 points:"."""
    is_partial = False
    for sentence in sentences:
        if re.search(r"[A-Za-z]{4}", sentence):
            is_partial = sentence.endswith(":") and bool(SOME_TESTS.search(sentence))
        elif is_partial:
            continue
        yield sentence


def _force(sentence: str, section: Force) -> Force:
    """Return a sentence's force. Among pasted limits, one with its formulas in brackets only describes the input."""
    describes = section == Force.RULE and re.match(r"(?:[A-Za-z-]+,? ){3,}[^<>=]*\([^()]*[<>]", sentence)
    return Force.PROSE if describes else section


def _names(sentences: Sequence[str], known: Collection[str]) -> Iterator[str]:
    for sentence in sentences:
        for span in formulas_in(sentence, known):
            yield from (name.stem for each in span.comparisons or () for name in names_in(each))


def _forms(lines: Sequence[str], blocks: Sequence[Sequence[str]]) -> list[list[str]]:
    """Find the forms of queries. A form is quoted, or is a block of its own, or stands before a colon."""
    quoted = [text for line in lines for text in re.findall(r'"([^"]{1,60})"', line)]
    leading = [match[1] for line in lines if (match := re.match(r'(?:[-*•] )?"?([\w ]{1,40}?)"? ?: ', line.strip()))]
    alone = [line for block in blocks[1:] for line in block if line[0].isdigit()]
    texts = [*quoted, *(text for text in leading if text[0].isdigit()), *alone]
    forms = [[match[1], *match[2].split()] for text in texts if (match := _FORM.fullmatch(text.strip()))]
    untagged = [text.split() for text in quoted if re.fullmatch(r"[a-z](?:_\w)?(?: [a-z](?:_\w)?)+", text)]
    return [list(form) for form in dict.fromkeys(map(tuple, forms + untagged))]
