"""Constraint lines, as they are pasted from a statement."""

import ast
import operator
import re
import string
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_SPELLINGS = [
    (r"\\[lg]eq?(?:slant|q)?(?![a-z])|[≤≦⩽≥≧⩾]", lambda m: "<=" if m[0][:2] == "\\l" or m[0] in "≤≦⩽" else ">="),
    (r"\\lt\b", lambda _: "<"),
    (r"\\neq?\b|≠", lambda _: "!="),
    (r"\\times|\\cdot(?!s)|[\u00d7\u00b7\u22c5\u2217]|(?<=\d) ?x ?(?=10)", lambda _: "*"),
    (r"\\[lc]?dots|…|⋯", lambda _: "..."),
    (r"\\(?:left|right|mathrm|mathit|text|texttt|rm)\b|\\[,;! ()]|[$`\u200b]", lambda _: ""),
    (r"\\(?=min|max|sum)", lambda _: ""),
    (r"[\u2212\u2013]", lambda _: "-"),
    (r"[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda m: "^" + m[0].translate(_SUPERSCRIPTS)),
    (r"\^\{(\w+)\}", lambda m: f"^{m[1]}"),
    (r"\b\d{1,3}(?:[, \u2009\u202f\xa0]\d{3})+\b", lambda m: re.sub(r"\D", "", m[0])),
    (r"\s+", lambda _: " "),
]
_NAME = r"[A-Za-z]\w*(?:\{[^{}]*\})?(?:\[\w+\]|\.\w+(?:\(\))?)*"
_ATOM = rf"(?:(?:min|max|len|abs)? ?\((?:[^()<>=]|\([^()<>=]*\))*\)|\|{_NAME}\||\d+(?:\.\d+)?(?:e\d+)?|\.\.\.|{_NAME})"
_FORMULA = rf"-? ?{_ATOM}(?: ?[-+*/^] ?{_ATOM}|(?<=[\d)])[A-Za-z]\b|\((?:[^()<>=])*\))*"
_TERM = rf"(?:\|?{_NAME}\|?(?:, ?(?:\|?{_NAME}\|?|\.\.\.))+|{_FORMULA})"
_RELATION = r"<=|>=|==|!=|<|>|="
_CHAIN = re.compile(rf"{_TERM}(?: ?(?:{_RELATION}) ?{_TERM})+")
_TOTAL = re.compile(
    r"(?i)\bsum of (?:all |the )?(?:values? (?:of )?)?(.+?) (?:over|across|in|for) "
    rf".*?(?:exceed|than|most|<=) ?({_TERM})"
)
_SUBJECT = re.compile(
    r"(?i)(?:all |each |every )?(?:the )?(?:(?:integers|values|elements|numbers|characters?|string) (?:of |in )?)?"
    rf"({_NAME}(?:(?:, | and ){_NAME})*) (?:is|are|consists?|contains?|only)\b"
)
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_ALPHABETS = {
    r"lower[- ]?case|small (?:english|latin)": string.ascii_lowercase,
    r"upper[- ]?case|capital": string.ascii_uppercase,
    r"digits": string.digits,
    r"\bspaces?\b": " ",
}
_WHOLE_NUMBER = re.compile(r"(?<![\d^.])\d+(?![\d^]|\.\d)")
_LOST_POWERS = {f"10{k}": f"10^{k}" for k in (4, 5, 6, 7, 8, 9, 12, 15, 18)} | {"231": "2^31"}


class Name(NamedTuple):
    """As the statement writes it, less any index."""

    text: str
    indexed: bool = False
    measure: bool = False  # It stands between bars: a word's length, or a number's size.


class Fact(NamedTuple):
    """`what` is low, high, tie, pairs, total, same, differ, symbols, distinct, order, graph or nothing."""

    what: str
    names: tuple[Name, ...] = ()
    value: Any = None


class Unclear(Exception):
    pass


def tidied(line: str) -> tuple[str, list[str]]:
    """Also any power that copying flattened, as when 10^4 becomes 104."""
    for pattern, replacement in _SPELLINGS:
        line = re.sub(pattern, replacement, line)
    lost = [word for word in _WHOLE_NUMBER.findall(line) if word in _LOST_POWERS]
    line = _WHOLE_NUMBER.sub(lambda match: _LOST_POWERS.get(match[0], match[0]), line)
    return line.strip(" •").removeprefix("- ").removeprefix("* "), [
        f"{w} as {_LOST_POWERS[w]}" for w in dict.fromkeys(lost)
    ]


def facts_in(line: str) -> list[Fact]:
    """Of a tidied line. Raises Unclear unless it says something, and all its comparisons are understood."""
    line = re.sub(r"\( ?(?:1 ?<=? ?)?[ij] ?(?:<=?|!=)[^()]*\)|for (?:all|each|every) .*$|if [ij] ?!= ?[ij]", "", line)
    if total := _TOTAL.search(line):
        return [Fact("total", tuple(map(_name, re.split(r" ?\* ?", total[1]))), _integer(total[2]))]
    if nodes := re.search(r"(?i)number of (?:the )?nodes.* range \[(.+?), ?(.+?)\]", line):
        return [Fact("low", (Name("nodes"),), _integer(nodes[1])), Fact("high", (Name("nodes"),), _integer(nodes[2]))]
    if between := re.search(rf"^(\w+) is .*?length between ({_TERM}) and ({_TERM})", line):
        line += f"; {between[2]} <= |{between[1]}| <= {between[3]}"
    facts = [fact for chain in _CHAIN.findall(line) for fact in _chain(chain)]
    facts += _prose(_CHAIN.sub("", line) if facts else line)
    if not facts:
        raise Unclear
    return facts


def _prose(line: str) -> Iterator[Fact]:
    subject = _SUBJECT.match(line)
    names = tuple(map(_name, re.split(r", | and ", subject[1]))) if subject else ()
    lower = line.lower()
    if re.search(r"consist|contain|composed|is either|is one of|letters|is ['\"]|binary string", lower):
        symbols = "".join(alphabet for pattern, alphabet in _ALPHABETS.items() if re.search(pattern, lower))
        if re.search(r"(?:english|latin) letters", lower) and not symbols.strip(string.digits + " "):
            symbols += string.ascii_letters
        tail = re.split(r"(?i)consist\w*|contain\w*|either|one of|\bis\b|composed", line)[-1]
        quoted = "".join(a or b for a, b in re.findall(r"'([^']{1,12})'|\"([^\"]{1,12})\"", tail))
        bare = "".join(re.findall(r"(?:^| )([^\s,'\"])(?=,| and | or |\.?$)", tail))
        if bare.isalpha() and re.search(r"integer|number", lower):
            bare = ""  # As in "contains two integers n and k".
        if symbols := "".join(dict.fromkeys(symbols + (quoted or bare) or ("01" if "binary" in lower else ""))):
            yield Fact("symbols", names, symbols)
    if re.search(r"distinct|unique|pairwise different|permutation|strictly", lower) and not re.search(
        r"\bnot\b|answer|solution", lower
    ):
        yield Fact("distinct", names)
    if re.search(r"sorted|ascending|descending|increasing|decreasing", lower) and "rotated" not in lower:
        falls = bool(re.search(r"descending|(?<!non-)(?<!non)decreasing|non-?increasing", lower))
        yield Fact("order", names, "descending" if falls else "ascending")
    if said := re.fullmatch(r"the (?:given )?graph is (simple|connected)(?: and (simple|connected))?\.?", lower):
        yield from (Fact("graph", (), word) for word in said.groups() if word)
    if re.fullmatch(r"(?:constraints|limits):?|.*\b(?:are|is an?) integers?\.?", lower):
        yield Fact("nothing")


def _chain(text: str) -> Iterator[Fact]:
    terms, relations = [part.strip() for part in re.split(_RELATION, text)], re.findall(_RELATION, text)
    if set(relations) <= {">", ">="}:
        terms, relations = terms[::-1], [relation.replace(">", "<") for relation in relations[::-1]]
    stems = [name.text for term in terms if re.fullmatch(_NAME, term) and (name := _name(term)).indexed]
    if len(stems) > 1 and len(set(stems)) == 1:  # Such as a_1 < a_2 < ... < a_n.
        names: tuple[Name, ...] = (Name(stems[0], True),)
        inner = [
            relations[k]
            for k in range(len(relations))
            if all(t == "..." or t.startswith(stems[0]) for t in terms[k : k + 2])
        ]
        yield from [Fact("distinct", names)] if "<=" not in inner else []
        yield from [Fact("order", names, "ascending")] if "!=" not in inner else []
        keep = [k for k, term in enumerate(terms) if term != "..." and not term.startswith(stems[0])]
        first = next(k for k, term in enumerate(terms) if term.startswith(stems[0]))
        relations = [relations[k if k < first else k - 1] for k in keep]
        terms = [terms[k] for k in sorted([*keep, first])]
    if relations and set(relations) <= {"=", "=="}:
        names, numbers = tuple(_name(t) for t in terms if not t[0].isdigit()), [t for t in terms if t[0].isdigit()]
        yield from (
            [Fact(side, (name,), _integer(numbers[0])) for name in names for side in ("low", "high")]
            if numbers
            else [Fact("same", names)]
        )
    elif relations == ["!="]:
        yield Fact("differ", tuple(map(_name, terms)))
    elif not set(relations) <= {"<", "<="}:
        raise Unclear
    elif relations:
        yield from _bounds(terms, [int(relation == "<") for relation in relations])


def _bounds(terms: list[str], gaps: list[int]) -> Iterator[Fact]:
    subjects = [k for k, term in enumerate(terms) if _constant(term) is None]
    if len(terms) > 2 and subjects[-1:] == [len(terms) - 1] and subjects[1:]:
        subjects.pop()  # In 1 <= k <= n, nothing is said of n.
    if len(terms) > 2 and subjects[:1] == [0] and subjects[1:]:
        subjects.pop(0)
    if len(terms) == 2:
        subjects = subjects[:1]
    for k in subjects:
        if len(factors := re.split(r" ?\* ?", terms[k])) > 1:
            yield Fact("total", tuple(map(_name, factors)), _integer(terms[-1]) - gaps[-1])
            continue
        for name in (_name(part) for part in re.split(r", ?(?![^{}]*\})", terms[k]) if part != "..."):
            for other, term in enumerate(terms):
                side, gap = ("low", sum(gaps[other:k])) if other < k else ("high", -sum(gaps[k:other]))
                for part in _alternatives(term) if other != k else ():
                    if (number := _constant(part)) is not None:
                        yield Fact(side, (name,), (-(-number // 1) if side == "low" else number // 1) + gap)
                    elif abs(other - k) == 1 and (side == "high" or other not in subjects):
                        yield from _tie(name, part, side, gap)


def _tie(name: Name, term: str, side: str, gap: int) -> Iterator[Fact]:
    if re.fullmatch(r"(?i)\\frac.*|\(?(\w+) ?\*? ?\(\1 ?- ?1\)\)? ?/ ?2", term):
        yield Fact("pairs", (name,))  # As many edges as a simple graph has.
        return
    for part in re.split(r", ?(?![^{}]*\})", term):
        if not (match := re.fullmatch(rf"(\|?{_NAME}\|?)(?: ?([-+]) ?(\d+))?", part)):
            raise Unclear
        offset = gap + int(f"{match[2] or ''}{match[3] or 0}")
        lower, upper = (name, _name(match[1])) if side == "high" else (_name(match[1]), name)
        yield Fact("tie", (lower, upper), offset if side == "high" else -offset)


def _alternatives(term: str) -> list[str]:
    both = re.fullmatch(r"(?:min|max) ?\((.*)\)", term)
    return re.split(r", ?(?![^()]*\))", both[1]) if both else [term]


def _name(term: str) -> Name:
    term = term.strip()
    if measured := re.fullmatch(r"\|(.*)\||(?:len|abs) ?\((.*)\)", term):
        return _name(measured[1] or measured[2])._replace(measure=True)
    if not re.fullmatch(_NAME, term):
        raise Unclear
    if term == "Node.val" or re.search(r"\.(?:length|size)(?:\(\))?$", term):
        return Name(re.sub(r"\.size|\(\)", lambda match: "" if match[0] == "()" else ".length", term))
    stem = re.sub(r"_.*|(?:\[[a-z]\])+$|(?<=^[A-Za-z])(?:ij?|[12])$", "", term)
    return Name(stem, stem != term)


def _integer(term: str) -> int:
    if (number := _constant(term.strip(" ."))) is None:
        raise Unclear
    return int(number)


def _constant(term: str) -> Fraction | None:
    def value(node: ast.expr) -> Fraction:
        match node:
            case ast.Constant(int() | float() as number):
                return Fraction(str(number))
            case ast.UnaryOp(ast.USub(), operand):
                return -value(operand)
            case ast.BinOp(left, ast.Pow(), ast.Constant(int(power))) if power <= 200:
                return value(left) ** power
            case ast.BinOp(left, how, right) if type(how) in _OPERATORS:
                return Fraction(_OPERATORS[type(how)](value(left), value(right)))
        raise ValueError

    try:
        return value(ast.parse(term.replace("^", "**").strip(), mode="eval").body) if len(term) < 60 else None
    except (SyntaxError, ValueError, ZeroDivisionError):
        return None
