"""Runs in oj-template's own environment. Reads two lists of problems' samples, and prints what it made of each.

For the first list, whether it finds a layout. For the second, whether the layout of all but the last sample reads that.
"""

import json
import logging
import signal
import sys
from contextlib import suppress
from typing import Any

from onlinejudge_template.analyzer import match, minimum_tree, simple_patterns, variables

SECONDS = 10  # For one problem; more than our own slowest guess takes.


def give_up(*_: object) -> None:
    raise TimeoutError


def layout(samples: list[str]) -> Any:
    """As its own analyser does, less the statement's page. Failing that, it is told that there are many tests."""
    signal.alarm(SECONDS)
    with suppress(Exception):
        return (
            simple_patterns.guess_format_with_pattern_matching(instances=samples)
            or minimum_tree.construct_minimum_input_format_tree(instances=samples)
            or minimum_tree.construct_minimum_input_format_tree(instances=samples, multiple_test_cases=True)
        )
    return None


def reads_last(samples: list[str]) -> bool:
    with suppress(Exception):
        if found := layout(samples[:-1]):
            match.match_format(found, samples[-1], variables=variables.list_declared_variables(found))
            return True
    return False


logging.disable()
signal.signal(signal.SIGALRM, give_up)
drawn, several = json.load(sys.stdin)
print(json.dumps([[layout(samples) is not None for samples in drawn], list(map(reads_last, several))]))
