"""What a hunt begins on other cores before most of gridproof is even imported."""

from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path

from gridproof.core.problem import Limits
from gridproof.running.ahead import building_ahead
from gridproof.running.build import build, split_words
from gridproof.running.cache import cache_folder
from gridproof.running.languages import language_of
from gridproof.running.launcher_client import nursery
from gridproof.running.limits import TOOL_LIMITS, RunLimits
from gridproof.tasks.request import Request


def head_start(request: Request) -> AbstractContextManager[None]:
    """Compile the programs of a hunt during the block. A named problem is left out: it has its own judge's flags."""
    nursery()
    builds = {}
    if len(request.names) == 1 and cache_folder("builds"):
        builds = {
            Path(name): partial(_build, name, TOOL_LIMITS, "") for name in (request.against, request.checker) if name
        }
        limits = RunLimits.of(Limits(), judge=request.judge)
        builds[Path(request.names[0])] = partial(_build, request.names[0], limits, request.flags)
    return building_ahead({path: each for path, each in builds.items() if _is_compiled(path)})


def _is_compiled(path: Path) -> bool:
    language = language_of(path)
    return bool(language and language.compile_warm)


def _build(name: str, limits: RunLimits, flags: str) -> None:
    build(Path(name), limits, split_words(flags, "--flags")).remove()
