"""Pairs of right programs, by a model that saw neither gridproof's code nor the subset of Python that it proves."""

import tomllib
from pathlib import Path

from tests.pairs import Pair

_ENTRIES = tomllib.loads(Path(__file__).with_name("pairs.toml").read_text("utf-8"))
BLIND_PAIRS = {name: Pair(**pair) for name, pair in _ENTRIES.items()}
