"""What can go wrong, other than a solution being wrong."""


class GridproofError(Exception):
    """The base of gridproof's own errors. The message is written for the user."""


class InputError(GridproofError):
    """An input, a problem file or an option cannot be used."""


class InvalidInput(InputError):
    """A text is not an input of the problem."""


class CompileError(InputError):
    """A program could not be built."""


class IllPosed(InputError):
    """A problem's oracle is at fault on one test. The arguments are the message and the test."""

    def __str__(self) -> str:
        return str(self.args[0])


class Disagreement(GridproofError):
    """Two of a problem's oracles contradict each other. It says nothing of the solution."""


class Undecided(GridproofError):
    """No oracle could say."""


class TooSlow(Undecided):
    """An oracle reached its limit of time, memory or depth."""


class OutOfReach(Undecided):
    """An oracle was not expected to finish on this test, so a pass does not depend on it."""


class Unanswered(OutOfReach):
    """There was no oracle to ask, so any oracle's own reason says more."""


class Excused(OutOfReach):
    """A solution reached a limit on a test that may be larger than the problem allows."""


class Illegal(Undecided):
    """The reference fails on this test. If the test was guessed, the problem probably does not allow it."""


class Stuck(Undecided):
    """A process ignored its time limit, and was killed."""

    def __str__(self) -> str:
        return "the problem's Python code did not stop at its time limit; look for a very long call, or a bare `except`"


class InternalError(GridproofError):
    """gridproof's own solvers failed or contradict each other. It says nothing of the user's solution."""
