"""The modules that lie beside a problem file. Two folders may each have a `helper.py`, and each file gets its own."""

import os
import site
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

_OUR_PACKAGES = ("gridproof", "fast", "csp")


class _Finder:
    """While a problem file's code runs, its neighbours come before all but the installed modules."""

    folder = ""
    searching = False

    def __init__(self) -> None:
        self._loaded: dict[str, dict[str, ModuleType]] = {}  # By folder, while another is in use.

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        return _beside(self.folder, name) if self.searching and path is None else None

    def switch_to(self, folder: str) -> None:
        if folder == self.folder:
            return
        if self not in sys.meta_path:
            sys.meta_path.insert(0, self)
        self._loaded[self.folder] = _unload(self.folder, own=True) if self.folder else {}
        _unload(folder, own=False)
        sys.modules.update(self._loaded.pop(folder, {}))
        self.folder = folder


def _beside(folder: str, name: str) -> ModuleSpec | None:
    if name in sys.stdlib_module_names or name in _OUR_PACKAGES or name == "__main__":
        return None
    spec = PathFinder.find_spec(name, [folder])
    if spec and not spec.loader and PathFinder.find_spec(name):  # A plain folder yields to any other module.
        return None
    return spec if spec and not PathFinder.find_spec(name, site.getsitepackages()) else None


def _unload(folder: str, own: bool) -> dict[str, ModuleType]:
    """Take out the modules named like the folder's files: those that came from it, or else their namesakes."""
    stems = {entry.removesuffix(".py") for entry in os.listdir(folder)} if os.path.isdir(folder) else set()
    taken = set()
    for name in stems & sys.modules.keys():
        if spec := _beside(folder, name):
            origin = getattr(sys.modules[name], "__file__", None)
            if (origin == spec.origin or os.path.realpath(origin or "") == os.path.realpath(spec.origin or "")) == own:
                taken.add(name)
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in taken}


FINDER = _Finder()
