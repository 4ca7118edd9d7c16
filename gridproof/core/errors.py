"""What can go wrong, other than a solution being wrong."""


class GridproofError(Exception):
    """The base of gridproof's own errors. The message is written for the user."""


class InputError(GridproofError):
    """A board, a problem file or an option cannot be used."""


class CompileError(InputError):
    """The solution could not be built."""


class IllPosed(InputError):
    """The rules of a single-answer problem allow two answers, or none. The arguments are message and board."""

    def __str__(self) -> str:
        return str(self.args[0])


class Undecided(GridproofError):
    """A solver reached its limit."""


class InternalError(GridproofError):
    """gridproof's own solvers failed or contradict each other. It says nothing of the user's solution."""
