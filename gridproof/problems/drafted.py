"""A problem whose file a language model wrote. Its verdicts are only as certain as a second draft makes them."""

from collections.abc import Sequence
from typing import Any

from gridproof.core.errors import InputError
from gridproof.core.inputs import Assumptions
from gridproof.core.problem import Problem
from gridproof.inputs.tests import Test
from gridproof.problems.files.loader import problem_of
from gridproof.reading.draft import Draft
from gridproof.running.user_code import UserCode

# These name programs to run, or bring in a solver's library.
_REFUSED = ("REFERENCE", "CHECKER", "OWN_ORACLES", "ORACLES", "interact", "rules", "cpsat", "fast", "FAMILIES")


def load_draft(path: str, source: str) -> Problem[Any]:
    """Return the problem of a file that is not trusted. Call it only in the sandbox."""
    code = UserCode(path, source, is_draft=True)
    for name in _REFUSED:
        if name in code.names:
            raise code.error(f"a draft may not define {name}", code.line_of(name))
    code.get("read", "a function of inp that reads one test", callable)
    return problem_of(code)._replace(drafted_oracles=[name for name in ("brute", "check") if name in code.names])


class Drafted(Assumptions[Test]):
    """What a draft leaves open. An input is legal if the draft has no doubt, and a second one accepts it too."""

    def __init__(
        self, path: str, draft: Draft, problem: Problem[Test], second: Problem[Test] | None, samples: Sequence[Test]
    ) -> None:
        self._path, self._draft, self._problem, self._second = path, draft, problem, second
        self._samples = {test.text for test in samples}

    @property
    def assumed(self) -> list[str]:
        return [f"the legal inputs are those of the draft {self._path}", *self._draft.assumed]

    @property
    def rules_not_applied(self) -> list[str]:
        return [
            *self._draft.doubts,
            *([] if self._second else ["No second draft passed, to confirm that it is legal."]),
        ]

    def _is_sure(self, tests: Sequence[Test]) -> bool:
        return bool(self._problem.validator or (tests and all(test.text in self._samples for test in tests)))

    def vouches_for(self, tests: Sequence[Test]) -> bool:
        return not self.rules_not_applied or self._is_sure(tests)

    def doubts_about(self, tests: Sequence[Test]) -> list[str]:
        if self._second and tests and not self._is_sure(tests):
            try:
                self._second.notation.read(self._problem.notation.write(tests))
            except InputError as error:
                return [f"A second draft rejects this input: {error}"]
        return []
