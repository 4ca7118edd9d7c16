"""Builds that are begun early, each in a process of its own. They leave their results in the cache."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from gridproof.core.clock import deadline_paused
from gridproof.running.child import Child, stop_all, stop_by_exception

_CLEANING_SECONDS = 1
_UNDER_WAY: dict[Path, Child] = {}


@contextmanager
def building_ahead(builds: Mapping[Path, Callable[[], object]]) -> Iterator[None]:
    """Begin the build of each source file. Any error is left for the real build to report."""
    children = {path.absolute(): Child(partial(_run, build)) for path, build in builds.items()}
    _UNDER_WAY.update(children)
    try:
        yield
    finally:
        _UNDER_WAY.clear()
        stop_all(list(children.values()), _CLEANING_SECONDS)


def _run(build: Callable[[], object], _pipe: object) -> None:
    stop_by_exception()
    build()


def wait_for(path: Path) -> None:
    """Wait until any early build of this file has ended."""
    if (child := _UNDER_WAY.pop(path, None)) and child.is_ours:
        with deadline_paused():
            child.has_message(None)
