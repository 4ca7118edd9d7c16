"""Writing the parts of a guess out: as the body of a `read` function, and in plain words."""

import re
from collections.abc import Iterator, Sequence

from gridproof.inputs.promises import PROMISES
from gridproof.reading.guessing.layout import Count
from gridproof.reading.guessing.parts import Alternatives, Calls, Loop, Part, Read, kept_in_a_turn, subjects
from gridproof.reading.guessing.values import Code, Value, Widened, shortened
from gridproof.reading.statements.formulas import plus


def code_lines(parts: Sequence[Part], widened: Widened, collector: str = "") -> Iterator[str]:
    """Yield the lines of code that read these parts. Within a loop, what is read is added to the list `collector`."""
    for part in parts:
        if isinstance(part, Loop) and (queries := _as_queries(part, widened)):
            yield queries
        elif isinstance(part, Loop):
            yield from [f"{part.subject.variable} = []", *part.before, f"for {part.index} in {_turns(part, widened)}:"]
            yield from (f"    {line}" for line in code_lines(part.body, widened, part.subject.variable))
        elif isinstance(part, Alternatives):
            yield from code_lines([part.choice], widened)
            for option, body in part.bodies.items():
                yield f"if {part.choice.subject.variable} == {option!r}:"
                yield from (f"    {line}" for line in code_lines(body, widened))
                yield f"    {_collected(collector, [part.choice.subject, *subjects(body)], always_tuple=True)}"
        elif isinstance(part, Calls):
            yield from _calls(part, widened)
        elif isinstance(part, str):
            yield part
        else:
            yield _call(part, widened)
            yield from part.afterwards
    if collector and (values := kept_in_a_turn(parts)):
        yield _collected(collector, values)


def _as_queries(loop: Loop, widened: Widened) -> str:
    """Return a loop as one call of `inp.queries`, which draws far more quickly, or "" if it needs more than that."""
    match loop.body:
        case [str(), Alternatives(choice, bodies)] if loop.end is None and not loop.before:
            forms = [_form(body, widened) for body in bodies.values()]
        case _:
            return ""
    if not all(forms) or choice.afterwards or list(bodies) != list(choice.subject.options):
        return ""
    pairs = ", ".join(f"{option!r}: {form}" for option, form in zip(bodies, forms, strict=True))
    return f"{loop.subject.variable} = inp.queries({choice.subject.name!r}, {_count(loop.count)}, {{{pairs}}})"


def _form(body: Sequence[Read], widened: Widened) -> str:
    """Return the ranges of one type of query as a dict, or "" unless it has only plain integers."""
    names: dict[str, str] = {}  # By their variables.
    ranges = []
    for read in body:
        value = read.subject
        low, high = value.bounds(widened)
        used = set(re.findall(r"\w+", high if low in names else f"{low} {high}"))
        is_plain = read.method == "int" and not (read.rules or read.afterwards or kept_promises(value, widened))
        if not is_plain or value.is_size or used & names.keys() or value.name in names.values():
            return ""
        ranges.append(f"{value.name!r}: ({repr(names[low]) if low in names else low}, {high})")
        names[value.variable] = value.name
    return f"{{{', '.join(ranges)}}}"


def _calls(part: Calls, widened: Widened) -> Iterator[str]:
    made, rules = part.subject.variable, part.preconditions
    yield from [f"{made} = []", *(rule.start for rule in rules if rule.start)]
    yield f"for method in inp.calls({made}, {list(part.bodies)!r}, {', '.join(part.subject.bounds(widened))}):"
    for method, body in part.bodies.items():
        call = ", ".join(["method", *(value.variable for value in part.arguments(method).values())])
        lines = list(code_lines(body, widened))
        for guard in (rule.guards[method] for rule in rules if method in rule.guards):
            lines += [f"if not ({guard}):", "    continue"]
        lines += [rule.effects[method] for rule in rules if method in rule.effects]
        lines.append(f"{made}.append(({call}{'' if part.parameters[method] else ','}))")
        yield from [f"    if method == {method!r}:", *(f"        {line}" for line in lines)]


def _collected(collector: str, values: Sequence[Value], always_tuple: bool = False) -> str:
    """Return the line of code that appends these values to `collector`, as a tuple if there are several."""
    item = ", ".join(value.variable for value in values)
    if len(values) > 1:
        item = f"({item})"
    elif always_tuple:
        item = f"({item},)"
    return f"{collector}.append({item})"


def _turns(loop: Loop, widened: Widened) -> str:
    if loop.end is None:
        return f"range({_count(loop.count)})"
    [turns] = loop.count.variables
    arguments = [repr(turns.name), *turns.bounds(widened)]
    if loop.end:
        arguments.append(f"end={loop.end!r}")
    return f"inp.until({', '.join(arguments)})"


def _one_or_list(texts: Sequence[str]) -> str:
    return texts[0] if len(texts) == 1 else f"[{', '.join(texts)}]"


def _count(count: Count) -> str:
    return count.written(lambda each: each.variable)


def kept_promises(value: Value, widened: Widened) -> dict[str, object]:
    """Return the value's promises that are not widened, each with its argument."""
    return {key: held.argument for key, held in value.promises.items() if (value, key) not in widened}


def is_tree(read: Read, widened: Widened) -> bool:
    """Return whether a read is written as `inp.tree`."""
    is_short = read.vertices is not None and read.lengths[0].as_formula() == plus(read.vertices.as_formula(), -1)
    kept = kept_promises(read.subject, widened)
    return is_short and "connected" in kept and not kept.keys() & {"reachable", "acyclic"}


def _call(read: Read, widened: Widened) -> str:
    """Return the line of code for one read."""
    value, method = read.subject, read.method
    arguments = [repr(value.name), *map(_count, read.lengths)]
    options = {**read.options, **kept_promises(value, widened)}
    rules = [rule.python for rule in read.rules]
    if value.length:
        arguments.append("({}, {})".format(*value.length.bounds(widened)))
    if value.options or value.symbols:
        arguments.append(repr(list(value.options) or value.alphabet(widened)))
    elif read.vertices:
        method = "tree" if is_tree(read, widened) else "graph"
        arguments = [repr(value.name), _count(read.vertices)]
        if method == "graph":
            arguments += map(_count, read.lengths)
        if weights := [_column(each, widened) for each in read.ranged]:
            arguments.append(f"weights={_one_or_list(weights)}")
        options = _graph_options(read, options, method)
    elif read.columns:
        arguments += [f"{each.variable}={_column(each, widened)}" for each in read.columns]
        if options.pop("no_loops", None):
            rules.append("lambda rows, i: rows[i][0] != rows[i][1]")
    elif read.ranged:
        arguments += value.bounds(widened)
        if value.places:
            arguments.append(str(value.places))
    arguments += [f"{key}={_option(each)!r}" for key, each in options.items()]
    if rules:
        arguments.append(f"where={_one_or_list(rules)}")
    return f"{value.variable} = inp.{method}({', '.join(arguments)})"


def _column(column: Value, widened: Widened) -> str:
    items = list(column.bounds(widened))
    if promises := kept_promises(column, widened):
        items.append(repr(promises))
    return f"({', '.join(items)})"


def _graph_options(read: Read, promises: dict[str, object], method: str) -> dict[str, object]:
    options: dict[str, object] = {} if read.first else {"first": 0}
    options |= {key: True for key in ("ordered", "connected", "acyclic", "reachable") if key in promises}
    if method == "tree":
        del options["connected"]
        return options
    allowed = {"loops": "no_loops" not in promises, "parallel": "no_repeats" not in promises}
    allowed["directed"] = promises.get("no_repeats") == "directed"
    return options | {key: True for key, is_allowed in allowed.items() if is_allowed}


def _option(option: object) -> object:
    """Return an option with its columns written as variables. They are held as values, since they are named last."""
    if type(option) is tuple and isinstance(option[0], Value):
        return " ".join(each.variable if isinstance(each, Value) else each for each in option)
    return option


STATED, SEEN = " (stated)", " (seen)"
_NOUNS = {
    "ints": "{0} integers",
    "decimals": "{0} decimals",
    "parents": "each vertex's parent in a tree of {0}",
    "binary_tree": "a binary tree of {0} nodes",
    "grid": "{0} rows of {1} symbols",
    "int_grid": "{0} rows of {1} integers",
    "rows": "{0} rows",
}
_IMPLIED_BY_TREE = ("no_loops", "no_repeats", "connected")


def promise_words(read: Read, value: Value, key: str) -> str:
    """Describe a promise in a whole clause, with the value's name."""
    argument = value.promises[key].argument
    if key == "ordered":
        if type(argument) is tuple:
            return " ".join(each.name if isinstance(each, Value) else each for each in argument)
        return f"{value.name} have the lower vertex first"
    if key == "distinct" and type(argument) is tuple:
        return f"({', '.join(each.name for each in argument)}) has no repeats"
    if key == "no_loops" and not read.vertices:
        return f"{read.columns[0].name} != {read.columns[1].name}"
    if key == "search":
        return f"{value.name} is a search tree"
    if isinstance(argument, Code):
        shown: object = argument.words
    else:
        shown = argument if key == "order" else repr(argument)
    return f"{value.name} {PROMISES[key].words.format(shown)}"


def promises_of(read: Read) -> Iterator[tuple[Value, str]]:
    return ((value, key) for value in (read.subject, *read.columns) for key in value.promises)


def shown_promises(read: Read) -> Iterator[tuple[Value, str]]:
    """Yield the promises that are worth describing, which leaves out those that every tree keeps."""
    return ((value, key) for value, key in promises_of(read) if not (is_tree(read, ()) and key in _IMPLIED_BY_TREE))


def summary(parts: Sequence[Part], widened: Widened, marked: bool) -> Iterator[str]:
    """Describe the parts, a line for each. With `marked`, a fact says whether it is stated or only seen."""
    for part in parts:
        if isinstance(part, Read):
            yield _line(part, widened, marked)
        elif isinstance(part, Loop):
            if part.end is None:
                yield f"{_count_in_words(part.count)} times:"
            else:
                ending = f"the line {part.end!r}" if part.end else "the end of the input"
                yield f"until {ending}, {range_words(part.count.variables[0], widened, marked)} times:"
            yield from (f"  {line}" for line in summary(part.body, widened, marked))
        elif isinstance(part, Alternatives):
            for option, body in part.bodies.items():
                yield ", then ".join([f"the word {option}", *(_line(read, widened, marked) for read in body)])
        elif isinstance(part, Calls):
            yield f"calls: {range_words(part.subject, widened, marked)}, each one of:"
            for method, parts_of_call in part.bodies.items():
                yield f"  {method}({', '.join(part.parameters[method])})"
                yield from (f"    {line}" for line in summary(parts_of_call, widened, marked))
            yield from (rule.words + STATED for rule in part.preconditions if rule.words)


def _count_in_words(count: Count) -> str:
    return count.written(lambda each: each.name).replace("**", "^").replace("//", "/")


def _line(read: Read, widened: Widened, marked: bool) -> str:
    subject = read.subject
    lengths = list(map(_count_in_words, read.lengths))
    noun = _NOUNS.get(read.method, "a word of {0} symbols" if lengths else "").format(*lengths)
    if read.vertices:
        edges = "the edges of a tree" if is_tree(read, ()) else f"{lengths[0]} edges of a graph"
        noun = f"{edges} of {_count_in_words(read.vertices)} vertices"
        if marked:
            noun += f", as {read.columns[0].name} {read.columns[1].name} from {read.first}"
    facts = []
    for value in read.ranged:
        words = range_words(value, widened, marked)
        facts.append(words if value is subject else f"{value.name} {words}")
    for value, key in shown_promises(read):
        words = promise_words(read, value, key).removeprefix(f"{subject.name} ")
        if not marked:
            if not (read.vertices and key.startswith("no_")):
                facts.append(words)
        elif value.promises[key].stated:
            facts.append(words + STATED)
        else:
            facts.append(words + (" (seen, then dropped)" if (value, key) in widened else SEEN))
    facts += [rule.words + STATED for rule in read.rules if rule.words]
    return f"{subject.name}: {'; '.join(filter(None, [noun, *facts]))}"


def range_words(value: Value, widened: Widened, marked: bool) -> str:
    """Describe a value's range, symbols or options, before and after widening."""
    if value.options:
        narrow = wide = f"one of {' '.join(map(str, value.options))}"
    elif value.symbols:
        narrow, wide = (f"over {shortened(value.alphabet(each))}" for each in ((), widened))
    else:
        narrow, wide = (" to ".join(dict.fromkeys(value.bounds(each, True))) for each in ((), widened))
    words = narrow if narrow == wide else f"{narrow}, then {wide.removeprefix('over ')}"
    return words + _origin(value) if marked else words


def _origin(value: Value) -> str:
    if not value.is_number:
        return STATED if value.symbols_stated else SEEN
    if flag := value.high.flag or value.low.flag:
        return f" (limited by your {flag})"
    if value.low.is_known and value.high.is_known:
        return STATED
    if value.low.is_known or value.high.is_known:
        return f" (only the {'least' if value.low.is_known else 'greatest'} is stated)"
    return SEEN
