"""The real functions of `fast/`, held against what the verifier has read and what it trusts."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace as View
from typing import Any

from gridproof.proofs.verifier.contracts import Contract, Trusted
from gridproof.proofs.verifier.source import Function
from gridproof.proofs.verifier.terms import Term, blank, evaluated
from gridproof.proofs.verifier.values import known


def _real(code: Function) -> Any:
    return getattr(import_module(f"fast.{code.module}"), code.node.name)


def not_as_read(folder: Path, functions: Mapping[str, Function]) -> str | None:
    """A function or constant that Python has in place of the one in the file: from stale bytecode, or a patch."""
    scopes = {code.module: code.scope for code in functions.values()}
    compiled = {
        module: compile((folder / f"{module}.py").read_bytes(), module, "exec", dont_inherit=True).co_consts
        for module in scopes
    }
    for module, scope in scopes.items():
        for name, meaning in scope.items():
            loaded = getattr(import_module(f"fast.{module}"), name, None)
            if isinstance(meaning, Function):
                code = getattr(loaded, "__code__", None)
                if not code or code.co_name != name or code not in compiled[meaning.module]:
                    return f"{meaning.place()}: the {name}() that Python has loaded is not this one"
            elif meaning is not None and loaded != meaning:
                return f"fast/{module}.py: the {name} that Python has loaded is not {meaning}"
    return None


def breach(code: Function, contract: Contract, arguments: Sequence[Any]) -> str | None:
    """How one real call breaks the very contract that the proofs use, if it does."""
    v = View(**dict(zip(code.parameters, map(known, arguments, code.parameters.values()), strict=True)))
    call, extent = f"{contract.name}({', '.join(map(repr, arguments))})", max(map(_extent, arguments))

    def holds(fact: Term) -> bool:
        return bool(evaluated(fact, blank, range(-1, extent + 1)).data)

    if not holds(contract.requires(v)):
        return f"{call} is not covered by the contract"
    try:
        result = _real(code)(*arguments)
    except Exception as error:
        return None if isinstance(error, ValueError) and holds(contract.refuses(v)) else f"{call} raises {error!r}"
    v.result, extent = known(result, code.returns), max(extent, _extent(result))
    kept = not holds(contract.refuses(v)) and all(holds(claim.fact(v)) for claim in contract.ensures)
    return None if kept else f"{call} returns {result!r}"


def _extent(value: object) -> int:
    """Its greatest length, in items or bits. No index beyond that matters."""
    match value:
        case int():
            return value.bit_length()
        case dict():
            return _extent(list(value.values()))
        case list() | tuple():
            return max([len(value), *map(_extent, value)])
    return len(value) if isinstance(value, str | bytes) else 0


def first_breach(code: Function, contract: Trusted) -> str | None:
    return next(filter(None, (breach(code, contract, arguments) for arguments in contract.examples())), None)
