"""A submission as a whole program, which reads arguments as JSON and prints a line of JSON for each call."""

import json
import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from gridproof.core.signature import NODES, VOID, Signature
from gridproof.running import java, sources
from gridproof.running.languages import HARNESS_FOLDER, Language
from gridproof.running.leetcode import go, rust
from gridproof.running.leetcode.methods import Method
from gridproof.running.leetcode.submission import Submission

JAVA_CLASS = "GridproofHarness"
_JAVA_IMPORTS = "".join(f"import java.{name}.*; " for name in ("util", "util.function", "util.stream", "math"))
_OPTIONAL = re.compile(r"// UNLESS DEFINED: (\w+)\n(.*?)// END\n", re.DOTALL)


def wrapped(language: Language, path: Path, text: str, folder: Path, submission: Submission) -> Path:
    """Return the file to compile: the user's own, or one written in `folder`. Line numbers stay the user's."""
    assert language.harness
    if language.harness.loads_submission:
        return path
    defined = sources.defined_types(language, text)
    harness = (HARNESS_FOLDER / language.harness.file).read_text("utf-8")
    if submission.members or language.grammar == "rust":
        harness = _beside_own_nodes(harness, submission, defined)
    harness = _OPTIONAL.sub(lambda part: "" if part[1] in defined else part[2], harness)
    if language.grammar == "java":
        if submission.members:
            harness = harness.replace("Solution.class", f"{submission.signature.method}.class")
        return java.write_source(f"{java.with_imports(text, _JAVA_IMPORTS)}\n{harness}", folder)
    above, below = harness.replace("// CALL", "\n".join(_call(language, submission))).split("// SUBMISSION")
    shown = re.sub(r'["\\\n]', "_", path.name)
    source = folder / language.harness.file
    if language.grammar == "rust":  # Its errors can only name the file that was compiled.
        source, text = folder / path.name, rust.prepared(text)
    elif language.grammar == "go":
        text = go.prepared(text, shown)
    else:
        text = f'#line 1 "{shown}"\n{text}\n#line 1 "the harness"'
    source.write_text(f"{above}{text}\n{below}", "utf-8")
    return source


def _call(language: Language, submission: Submission) -> Iterator[str]:
    """Return the statements that answer one test."""
    if submission.members:
        return {"cpp": _cpp_calls, "rust": rust.calls, "go": go.calls}[language.grammar](submission)
    return {"c": _c_call, "cpp": _cpp_call, "rust": rust.call, "go": go.call}[language.grammar](submission)


def _beside_own_nodes(harness: str, submission: Submission, defined: set[str]) -> str:
    """Return the harness with its ListNode or TreeNode renamed, if the submission has one for its own purposes."""
    methods = (submission.declared, *submission.members)
    types = " ".join(" ".join([each.returns, *(kind for _, kind in each.parameters)]) for each in methods)
    for node in NODES:
        if node in defined and node not in types:
            harness = harness.replace(node, f"Gridproof{node}")
    return harness


def arguments(language: Language, signature: Signature) -> list[str]:
    """Return the command-line arguments that tell a harness what to call. Other languages have that compiled in."""
    if language.grammar == "java":
        return [
            signature.method,
            str(len(signature.types)),
            str(-1 if signature.changed is None else signature.changed),
            *(word for each in signature.methods for word in (each.method, str(len(each.types)))),
        ]
    if not (language.harness and language.harness.loads_submission):
        return []
    call = {
        "method": signature.method,
        "types": signature.types,
        "changed": signature.changed,
        "result": signature.result,
        "methods": {each.method: {"types": each.types, "result": each.returns} for each in signature.methods},
        "packages": str(
            Path(import_module("sortedcontainers").__path__[0]).parent
        ),  # The user's interpreter may lack it.
    }
    return [json.dumps(call)]


def _cpp_call(submission: Submission) -> Iterator[str]:
    """Yield the C++ statements that read one test's arguments, call the method and write its answer."""
    signature = submission.signature
    names = [f"gridproof_{k}" for k in range(len(signature.types))]
    for name, (_, written) in zip(names, submission.declared.parameters, strict=True):
        yield f"auto {name} = gridproof::read<std::decay_t<{written}>>();"
    call = f"std::make_unique<Solution>()->{signature.method}({', '.join(names)})"
    if signature.changed is None:
        yield f"gridproof::write({call});"
    else:
        yield f"{call}; gridproof::write({names[signature.changed]});"


def _cpp_calls(submission: Submission) -> Iterator[str]:
    """Yield the C++ statements that make an object of a design class, and make one test's calls on it."""

    def given(method: Method) -> str:
        return ", ".join(f"gridproof_{k}" for k in range(len(method.parameters)))

    def read(method: Method) -> Iterator[str]:
        for k, (_, written) in enumerate(method.parameters):
            yield f"auto gridproof_{k} = gridproof::read<std::decay_t<{written}>>();"

    # The constructor's arguments outlive the object, which may keep a reference to them.
    yield "gridproof::Calls gridproof_calls;"
    yield from read(submission.declared)
    yield f"auto gridproof_object = std::make_unique<{submission.signature.method}>({given(submission.declared)});"
    yield "while (gridproof_calls.gridproof_next()) {"
    for method in submission.members:
        call = f"gridproof_object->{method.name}({given(method)})"
        is_void = submission.signature.by_name[method.name].returns == VOID
        yield f'if (gridproof_calls.gridproof_name == "{method.name}") {{'
        yield from read(method)
        yield f'{call}; gridproof::out += "null"; }}' if is_void else f"gridproof::write({call}); }}"
    yield "}"


def _c_call(submission: Submission) -> Iterator[str]:
    """Yield the C statements that read one test's arguments, call the function and print its answer."""
    signature, declared = submission.signature, submission.declared
    given = []
    for k, kind in enumerate(signature.types):
        element = _c_element(dict(declared.parameters)[signature.names[k]], kind)
        yield f"struct gp_value *gp_json{k} = gp_read();"
        yield f"{element} {'*' * kind.count('[')}gp_{k};"
        yield _c_fill(f"gp_{k}", f"gp_json{k}", kind, 0)
        yield f"int gp_size{k} = gp_json{k}->size, *gp_widths{k} = gp_widths(gp_json{k});"
        yield f"gp_free(gp_json{k});"
        given += [f"gp_{k}", f"gp_size{k}", f"gp_widths{k}"][: 1 + kind.count("[")]
    given += ["&gp_size", "&gp_widths_"][: signature.returns.count("[")]
    call = f"{signature.method}({', '.join(given)})"
    yield "int gp_size = 0, *gp_widths_ = 0;"
    if signature.returns == VOID:
        k = signature.changed or 0
        yield f"{call}; {_c_print(f'gp_{k}', signature.result, [f'gp_size{k}', f'gp_widths{k}[gp_i2]'])}"
    else:
        yield f"__auto_type gp_result = {call};"
        yield _c_print("gp_result", signature.returns, ["gp_size", "gp_widths_[gp_i2]"])


def _c_element(written: str, kind: str) -> str:
    """Return the C type of the innermost items of an argument."""
    base = re.sub(r"\bconst\b|\*|\[\d*\]", "", written)
    return f"{base} *" if kind.rstrip("[]") in ("string", *NODES) else base


def _c_fill(target: str, source: str, kind: str, depth: int) -> str:
    """Return C code that fills the variable `target` from the parsed JSON `source`."""
    if not kind.endswith("[]"):
        return f"{target} = gp_{kind}({source});"
    i = f"gp_i{depth}"
    items = _c_fill(f"{target}[{i}]", f"{source}->items[{i}]", kind[:-2], depth + 1)
    room = f"{target} = gp_keep({source}->size * sizeof *{target});"
    return f"{room} for (int {i} = 0; {i} < {source}->size; {i}++) {{ {items} }}"


def _c_print(value: str, kind: str, lengths: list[str]) -> str:
    """Return C code that prints `value` as JSON. `lengths` has an expression for each level of list."""
    if not kind.endswith("[]"):
        return f"gp_print_{kind}({value});"
    i = f"gp_i{len(lengths)}"
    items = _c_print(f"{value}[{i}]", kind[:-2], lengths[1:])
    return f"gp_put('['); for (int {i} = 0; {i} < {lengths[0]}; {i}++) {{ if ({i}) gp_put(','); {items} }} gp_put(']');"
