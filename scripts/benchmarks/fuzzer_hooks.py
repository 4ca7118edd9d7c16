"""What runs inside a fuzzer: AFL++ loads it as a custom mutator, and for Atheris it is the main program.

Each input that the fuzzer makes goes to the judge in fuzzers.py first, which gives back a legal text or nothing.
"""

import io
import os
import sys
from contextlib import redirect_stdout, suppress
from multiprocessing.connection import Connection
from pathlib import Path

_JUDGE = Connection(int(os.environ["JUDGE_PIPE"]))


def init(seed: int) -> None: ...


def deinit() -> None: ...


def post_process(data: bytes) -> bytes:
    _JUDGE.send_bytes(bytes(data))
    return _JUDGE.recv_bytes()


def _fuzz_with_atheris(solution: Path, arguments: list[str]) -> None:
    import atheris

    code = atheris.patch_code(compile(solution.read_text(), solution, "exec"), trace_dataflow=True)

    def run_for_coverage(data: bytes) -> None:
        if text := post_process(data):
            Path("input").write_bytes(text)
            with open("input") as file, redirect_stdout(io.StringIO()), suppress(Exception, SystemExit):
                os.dup2(file.fileno(), 0)
                sys.stdin = open(0, closefd=False)  # noqa: SIM115
                exec(code, {"__name__": "__main__"})

    atheris.Setup([sys.argv[0], *arguments], run_for_coverage)
    atheris.Fuzz()


if __name__ == "__main__":
    _fuzz_with_atheris(Path(sys.argv[1]), sys.argv[2:])
