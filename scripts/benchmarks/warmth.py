"""How much quicker a warm run is than a cold one, with no making or judging of inputs."""

from collections.abc import Iterator
from functools import partial

from gridproof.core.problem import Limits
from gridproof.running.build import build
from gridproof.running.limits import RunLimits
from scripts.benchmarks.measurement import Row, Setting, median_times

_TARGET, _BATCH = 20, 256
_JAVA = "class Main {{ public static void main(String[] a) {{ {} }} }}"
_DOUBLING = "System.out.println(2 * new java.util.Scanner(System.in).nextInt());"
_PROGRAMS = {
    "plain.py": "print(2 * int(input()))",
    "with_decimal.py": "import decimal\ndecimal.getcontext().prec = 50\nprint(2 * decimal.Decimal(input()))",
    "with_own_module.py": "import collections, random, twice\nprint(twice.of(int(input())))",
    "with_files.py": "print(2 * int(open('sum.in').read()), file=open('sum.out', 'w'))",
    "forked.py": "import signal\nprint(2 * int(input()))",
    "plain.java": _JAVA.format(_DOUBLING),
    "with_exit.java": _JAVA.format(f"{_DOUBLING} System.exit(0);"),
    "plain.js": "console.log(2 * require('fs').readFileSync(0, 'utf8'))",
    "plain.cpp": "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << 2 * n; }",
}


def warm_against_cold(setting: Setting) -> Iterator[Row]:
    (setting.folder / "twice.py").write_text("def of(n): return 2 * n")
    for name, code in _PROGRAMS.items():
        (path := setting.folder / name).write_text(code)
        program = build(path, RunLimits.of(Limits()))
        run_warm = partial(program.run_warm, ["21\n"] * _BATCH, 1)
        if [run.output.strip() for run in run_warm()] != ["42"] * _BATCH:
            raise RuntimeError(f"{name} does not run warm")
        cold, batch = median_times([partial(program.run, "21\n"), run_warm], 9)
        program.remove()
        ratio = cold * _BATCH / batch
        measured = f"{1000 * cold:.1f} ms cold, {1000 * batch / _BATCH:.2f} ms warm, ×{ratio:.0f}"
        yield Row(name, measured, f"×{_TARGET}", ratio >= _TARGET)
