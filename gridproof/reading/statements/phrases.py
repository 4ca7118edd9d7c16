"""The English in which statements compare values, list symbols, and show that a sentence restricts the input."""

import re
import string
from typing import NamedTuple

from gridproof.reading.statements.formulas import Formula, Name, Operation

# What a sentence may speak of without a name. UNNAMED and A_WORD mean something only if one value is left to mean.
ANSWER, TESTS, NUMBERS, WORDS, NODES = map(Name, ("the answer", "the tests", "the numbers", "the words", "Node"))
UNNAMED, A_WORD = Name("these numbers"), Name("the word")
STAND_INS: dict[str, Formula] = {
    "answer": ANSWER,
    "tests": TESTS,
    "numbers": NUMBERS,
    "unnamed": UNNAMED,
    "sum of numbers": Operation("sum", (UNNAMED,)),
    "length": Operation("len", (A_WORD,)),
    "lengths": Operation("len", (WORDS,)),
    "sum of lengths": Operation("sum", (Operation("len", (WORDS,)),)),
    "nodes": Operation("len", (NODES,)),
    "node": NODES,
}
_OF = r"of (?:all |each |every )?(?:of )?(?:the )?(?:given )?"
_ITEMS = r"(?:values?|numbers?|integers?|elements?)"
_STRING = r"(?:strings?|arrays?|words?|sequence|line)"
_SEPARATED = r"(?:space[- ]separated |positive |non-negative )*"
_ALL = r"(?:^|(?<=that ))(?:all|each|every|the)(?: of)?(?: the| these)?(?: input| given)? "
SUBJECTS = [
    (rf"\b(?:sum {_OF}|total )lengths? {_OF}(?:{_STRING} )?", "sum(len({}))"),
    (rf"\b(?:sum {_OF}|total )(?:string )?lengths?", "sum of lengths"),
    (rf"\bsum {_OF}(?:{_ITEMS} (?:of |in )?)?", "sum({})"),
    (rf"\bsum {_OF}{_ITEMS}", "sum of numbers"),
    (rf"\b(?:lengths?|size) {_OF}(?:{_STRING} )?", "len({})"),
    (
        r"\b(?:its |whose |of |a |with |'s |has the )length\b"
        rf"|\blengths? {_OF}(?:this )?{_STRING}"
        r"|\bthe (?:line|string|word) length|\btheir lengths?",
        "length",
    ),
    (r"\bnumber of (?:the )?nodes in (?:the |each |both )?(?:given |linked |binary )*(?:tree|list)s?", "nodes"),
    (r"\bvalue of each node|\bnodes?'?s? values?", "node"),
    (r"\b(?:the|final) (?:final )?(?:answer|result|output)\b", "answer"),
    (r"\bnumber of (?:test ?cases|tests|cases|data ?sets)", "tests"),
    (rf"(?:^|(?<=that ))all(?: of)?(?: the)?(?: input)? {_ITEMS}\b(?! of| in (?!(?:the )?input))", "numbers"),
    (rf"{_ALL}(?:{_ITEMS}|coordinates?|weights?|heights?|prices?|costs?)\b(?! of| in (?!(?:the )?input))", "unnamed"),
    (
        rf"(?:\b(?:[a-z]|two|three|four) ){_SEPARATED}(?:integers|(?:integer )?numbers)(?=,? \(?(?:each"
        r"|all|between|from|in the r|whose|not?\b))",
        "unnamed",
    ),
]
PLURAL = re.compile(r"(?i)\b(?:each|both|all|every|strings|words|lines|lengths)\b")
UNITS = [
    (re.compile(r"(?: and [^.]{0,25}?)? (?:test ?cases?|tests?|cases?|data ?sets?|lines?(?=[,.]))"), "tests"),
    (re.compile(r" (?:(?:lowercase|uppercase|English|Latin) )*(?:letters|characters|symbols|digits)"), "length"),
]
RELATIONS = [
    (f"(?i)(?:{pattern}) ", relation)
    for pattern, relation in [
        (r"at most|up to|(?:not?|never|n't)(?: be)? (?:more|greater|larger|longer|bigger) than", "<="),
        (r"(?:not|never|(?:does|do|wo)n't|cannot) exceed(?:s|ing)?|(?:less|smaller) than or equal(?: to)?", "<="),
        (r"at least|(?:not?|never|n't)(?: be)? (?:less|fewer|smaller) than|(?:greater|larger) than or equal to", ">="),
        (r"(?:strictly )?(?:less|smaller|fewer) than", "<"),
        (r"(?:strictly )?(?:greater|larger|more) than", ">"),
        (r"(?<!not )(?:divisible by|a multiple of)", "%"),
        (r"divides|is a divisor of", "|"),
        (r"not equal to", "!="),
        (r"(?:is|are|be) (?:equal to|exactly)|equals|(?<=list )is|(?<=tree )is", "=="),
    ]
]
SIGNS: list[tuple[re.Pattern[str], str, int]] = [
    (re.compile(r"(?i)\bnon-? ?negative"), ">=", 0),
    (re.compile(r"(?i)(?<!non-)\bpositive"), ">", 0),
    (re.compile(r"(?i)\bnon-?zero"), "!=", 0),
]
BETWEEN = re.compile(r"(?i)\b(?:between|from|(?:with)?in (?:the )?(?:inclusive )?range(?: of| from)?|is the range) ")
FITS = re.compile(
    r"(?i)fits? (?:\w+ ){0,2}?(?:in|into|within|on) (?:an? |the range of an? )?(?:(?:un)?signed |standard )*"
    r"(32|64)[- ]?bits?(?: (?:un)?signed)?(?: integers?| type| int\b)*"
)
NUMERALS: dict[str, Formula] = dict(
    zip("one two three four five six seven eight nine ten".split(), range(1, 11), strict=True)  # noqa: SIM905
)

_INDEX = r"(?:_(?:\{(?:[^{}]|\{[^{}]*\})*\}|[A-Za-z0-9]+)|\[[^\[\]]*\])"
NAME = re.compile(rf"""(?<![\w'"\\.^{{-])[A-Za-z][A-Za-z0-9]*{_INDEX}*(?:\.length|\.val)?(?![\w'"]|-th|\.[a-z])""")
AFTER_ARTICLE = re.compile(r" (?!(?:and|or|is|are|to|of|in|with|which|that|consists?|contains?|has|lines)\b)[\w\"']")
NOUNS = re.compile(r",? (?:(?!of |in |and |is |are )[\w-]+,? ){0,3}\(?")  # Between an adjective and its name.
OCCURRENCE = re.compile(
    r"""(?:[Tt]here (?:is|will be) )?(?:exactly|only|at least) one (?:of each |occurrence of """
    r"""|cell with |cell )?(?:characters? |letters? )?"""
    r"""(?:(?:['"].['"]|[A-Z01]\b)(?:,? and (?:(?:exactly )?one )?|, )?)+"""
    r"""|(?:(?:['"].['"]|\b[A-Z]\b)(?:,? and |, )?)+ (?:each )?(?:appears?|occurs?) (?:exactly|at least) once"""
)

GUARANTEE = re.compile(r"(?i)\bguaranteed?s?\b|\b(?:may|can|safely) assume|generated (?:such|so) that|гарантир|保证")
QUESTION = re.compile(
    r"(?i)\b(?:find|count|return|print|output|determine|calculate|compute|check|decide|how many|what|your task|"
    r"is called|we call|is said|is considered|define[ds]?|wants?|must|should|"
    r"such that|so that|make|is a \w+ (?:that|which))\b"
)
# A limit for only some of the tests says nothing of a legal input.
SOME_TESTS = re.compile(
    r"(?i)\bsubtasks?\b|\d ?% of|\b(?:worth|for|get|getting|earn|score) \d+ (?:\w+ )?(?:points|marks)\b"
    r"|partial (?:score|credit|points)"
    r"|^(?:in |for )?(?:test ?cases?|tests?|inputs?|(?:test )?groups?) \d|\b(?:in|for) (?:some"
    r"|half) of the test"
    r"|对于.*%"
)
# A word that is left over from these may turn the meaning of all that stands with it.
LOGICAL = re.compile(
    r"(?i)\b(?:or|nor|either|neither|if|iff|unless|except\w*|excluding|otherwise|when|whenever|whether|provided|but|"
    r"no|not|never|cannot|without|some|exists?|there|possibly|may|might|apart|other than|or else|или"
    r"|если)\b|n't\b|或|若|如果"
)
HAS_ONE = re.compile(r"(?i)\b(?:contains?|has|have|includes?) (?:an?|one|at least)\b")  # Such as "a has a zero".
# What may happen is no restriction, unless it is all that may.
PERMISSION = re.compile(
    r"(?i)(?:not necessarily|need not|not (?:always|guaranteed)|(?:do|should) not assume|possibly|"
    r"\b(?:may|might|can|could)\b(?! (?:safely )?assume))[^.;(),]*"
)
NO_PERMISSION = re.compile(
    r"(?i)\b(?:only|either|reach\w*|travel|get|go|not?|never|at (?:most|least)|up to|from|between)\b|[<>]"
)
# From here on a sentence says what its values mean.
_MEANS = r"(?:denot|represent|describ|indicat|specify|correspond)\w*|mean(?:s|ing)?|stands? for|giving|showing|shows"
GLOSS = re.compile(
    rf"(?i)—| -+ |\b(?:{_MEANS})\b|[,:] (?:which is |\S+ is )?the |\bwhere \S+ (?:is|are) the |\)\s+the "
)
DESCRIBES = re.compile(
    r"(?i)\b(?:lines?|rows?|input|(?:test )?case|query)\b.*"
    r"\b(?:contain|consist|ha[sv]|hold|give|start|begin|is\b|are\b|written)"
    rf"|\b(?:follows?|following|comes?|you are given|numbered|{_MEANS})\b|^(?:then|next|finally)\b|строк|行"
    r"|^the (?:first|second|third|next|last)(?: one)? (?:contains|has|holds)|^If [^,]*, (?:then )?[a-z ']*\.$"
    r"|\b(?:is|are|equals?) the (?!\w+est\b|m[ai]\w+um|sum|total|same)"
)
# A word that says what sort of number or string is meant, as "coprime" does.
QUALIFIER = re.compile(r"(?i)([^\W\d_]{4,}) (?:integer|number(?! of)|string|sequence)s?\b")
IN_SIZE = re.compile(r" (?:in|by) (?:their |its |the )?(?:absolute value|magnitude)s?")
OVER_TESTS = re.compile(
    r"(?i)\b(?:over|across|in|for|among|of) (?:all|every|the|one|a single) (?:the )?(?:\w+ )?(?:test|case|input)"
)
RESTRICTING = re.compile(
    r"(?i)\b(?:no|none|never|always|only|at (?:most|least)|exactly|precisely|must|valid|correct"
    r"|(?:such|so) that|satisf\w+|"
    r"exceeds?|(?:less|greater|more|smaller|larger|fewer) than|cannot|(?:will|does|do|is|are) not|divisible|"
    r"form(?:s|ing)? an?|in the (?:form|format|range))\b|n't\b|различн|не (?:прев|бол|мен)|不同|不超过|互不"
)
_LINE = r"(?:first and only|first|second|third|fourth|fifth|last|next|following|subsequent|only|single|one|i-th)"
# What the layout or the samples already show.
HARMLESS = re.compile(
    rf"(?i)\b(?:{_LINE} )+(?:\S+ )?(?:input )?(?:lines?|input"
    r"|rows?)\b"
    r"|exactly \S+ (?:decimal places?|digits after the decimal point|"
    r"(?:space-separated )?(?:integers?|characters|lines?"
    r"|numbers?))"
    r"|(?:separated by|with) (?:a |exactly one |one )?(?:single )?spaces?|(?:single )?space[- ]separated"
    r"|in the following format|(?:(?<=line )|(?<=line, )|(?<=input ))there (?:is|are)"
    r"|(?:for|in) (?:queries|a query|each query|the format|type \d queries)(?: of type)?(?: \"[^\"]*\")?"
    r"|holds? for|for (?:all|any|each|every)(?: valid)?|\b[01]-indexed|i\.e\.|answers within .* accepted"
    r"|.*(?:\b(?:follow[- ]up|could you|can you)\b|%lld|%I64d|\bcin, cout"
    r"|64-bit (?:integer )?type to).*|\(?and (?:the )?only\)?|\bnon-?empty|\bnot empty"
    r"|\bwithout (?:the )?(?:quotes|spaces)"
    r"|\bnumber of (?:different|distinct|unique|trees|permutations)"
    r"|\b(?:there are )?(?:only )?(?:a single|the only|one|two|three|four|five"
    r"|six) (?=(?:[\w-]+ +){0,3}?(?:integer|number|string|word)s?\b)"
)
FILLER = frozenset(
    """a an the all each every both of in on and is are be will it its that this these those to for with
    as at by from also given input inputs value values integer integers number numbers element elements entries item
    items array arrays string strings list lists sequence sequences character characters letter letters symbol symbols
    english latin alphabet word words graph graphs edge edges vertex vertices node nodes matrix grid pair pairs point
    points positions undirected directed weighted rooted binary linked guaranteed guarantee you can assume
    generated such so hold holds consist consists consisting
    contain contains containing composed comprised made up only
    inclusive inclusively form forms have has does do line lines follow follows then description
    constraints limits test tests case cases over across total where which always must additionally
    range order i j k their s them they whose respectively correspondingly long mutually pairwise
    testcases data operator operators coordinates single integral note""".split()  # noqa: SIM905
)


_LETTERS = r"(?:(?:english|latin) )?(?:alphabet(?:ic(?:al)?)? )?(?:letters?|characters?)"
_CASE = r"[- ]?case(?:d)?"
_NAMED = {
    rf"lower{_CASE}|lower(?=-? (?:and|or) upper)|small(?= {_LETTERS})": string.ascii_lowercase,
    rf"upper{_CASE}|upper(?=-? (?:and|or) lower)|capital(?= {_LETTERS})": string.ascii_uppercase,
    r"\bdigits?\b|alphanumeric": string.digits,
    r"binary (?=string|array|matrix|grid)|bit ?string": "01",
    r"(?<!by )(?<!by a )(?<!single )(?<!trailing )\bspaces?\b(?!-)": " ",
}
_EITHER_CASE = r"(?:english|latin) (?:letters?|alphabet)|letters of (?:the )?(?:english|latin)|alphanumeric"
_QUOTED = r"""(?<!\w)'(?:[^']{1,12}|')'|"[^"]{1,30}\""""
_BARE = r"(?:-?\d+|[^\s,])(?![\w_^(\[])"
_LIST = re.compile(
    r"\b(?:is|are|be|either|of|only|contains?|characters?|letters?|digits?|symbols?) "
    rf"((?:{_BARE}(?: \(\w+\))?(?:,? (?:or|and|to) |, ))+{_BARE})"
)
_RANGE = re.compile(r"""(?<!\w)(?:between ['"]?(\w)['"]? and|['"]?(\w)['"]?(?: to| through|-)) ?['"]?(\w)\b""")
_CLASSES = (string.ascii_lowercase, string.ascii_uppercase, string.digits)


class StatedAlphabet(NamedTuple):
    """The symbols that a sentence allows, as in "s consists of lowercase English letters and '?'"."""

    symbols: str
    options: tuple[str, ...]  # The words or numbers that are listed, if that is all.
    spans: list[tuple[int, int]]  # The parts of the sentence that say so.


def alphabet_in(text: str, names: set[str]) -> StatedAlphabet | None:
    """Return the symbols that a sentence allows, or None. A list of `names` is no list of symbols."""
    found = [(match, symbols) for words, symbols in _NAMED.items() for match in re.finditer(f"(?i){words}", text)]
    if not any(symbols.isalpha() for _, symbols in found):
        found += [(match, string.ascii_letters) for match in re.finditer(f"(?i){_EITHER_CASE}", text)]
    quoted = [match for match in re.finditer(_QUOTED, text) if not re.search(r"\w \w", match[0])]
    listed = [match[0][1:-1] for match in quoted]
    spans = [match.span() for match in quoted]
    for match in _LIST.finditer(text):
        bare = [word for word in re.split(r"(?: \(\w+\))?(?:,? (?:or|and|to) |, )", match[1]) if word[0] not in "'\""]
        if not set(bare) <= names:
            listed += bare
            spans.append(match.span(1))
    for match in _RANGE.finditer(text):
        first, last = match[1] or match[2], match[3]
        own = next((each for each in _CLASSES if first in each and last in each and first < last), "")
        is_dashed = match[0][1:2] == "-" and re.search(r"(?:characters|letters|digits|and|,) $", text[: match.start()])
        if own and (is_dashed or first in listed or any(own in symbols for _, symbols in found)):
            listed += own[own.index(first) : own.index(last) + 1]
            spans.append(match.span())
    # "The digits '0' and '1'" are only those two.
    named = [symbols for _, symbols in found if len(set(symbols) & set(listed)) < 2]
    symbols = "".join(dict.fromkeys("".join([*named, *listed])))
    options = () if any(each != "01" for each in named) else tuple(dict.fromkeys([*"".join(named), *listed]))
    return StatedAlphabet(symbols, options, spans + [match.span() for match, _ in found]) if symbols.strip() else None
