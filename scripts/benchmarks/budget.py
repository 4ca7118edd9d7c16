"""How many inputs a hunt judges against an exponential brute force, with the real limits stated and with none."""

import json
from collections.abc import Iterator

from scripts.benchmarks.measurement import Row, Setting, gridproof

_READING = "n = int(input())\na = list(map(int, input().split()))\n"
_LIMITS = "1 <= n <= 200000\n1 <= a_i <= 10^9\n"
# A brute force, and a right solution.
_TASKS = {
    "subsets with an even sum": (
        "print(sum(sum(a[k] for k in range(n) if mask >> k & 1) % 2 == 0 for mask in range(2**n)) % 998244353)",
        "print(pow(2, n - any(value % 2 for value in a), 998244353))",
    ),
    "the order with the least waiting": (
        "from itertools import *\nprint(min(sum(accumulate(order)) for order in permutations(a)))",
        "from itertools import *\nprint(sum(accumulate(sorted(a))))",
    ),
}


def with_real_limits(setting: Setting) -> Iterator[Row]:
    (folder := setting.folder / "budget").mkdir()
    for name, (brute, right) in _TASKS.items():
        files = {"brute.py": _READING + brute, "right.py": _READING + right, "limits.txt": _LIMITS}
        for file, text in {**files, "1.in": "5\n3 14 1 5 9\n", "2.in": "2\n7 2\n"}.items():
            (folder / file).write_text(text)
        arguments = "hunt", "right.py", "--against", "brute.py", "--sample", "1.in", "--sample", "2.in", "--json"
        unstated, stated = (
            json.loads(gridproof(folder, *arguments, "--seed", 0, *limits).output)["inputs"]
            for limits in ((), ("--limits", "limits.txt"))
        )
        measured = f"{stated:,} inputs with the limits, {unstated:,} without: ×{stated / unstated:.2f}"
        yield Row(name, measured, "≥ ×0.5", 2 * stated >= unstated)
