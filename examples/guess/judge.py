"""The same game as an interactor in testlib's convention: exit status 0 is right, and 1 is wrong."""

import sys
from pathlib import Path

n, hidden = map(int, Path(sys.argv[1]).read_text().split())
print(n, flush=True)
for queries in range(11):
    match sys.stdin.readline().split():
        case ["?", x] if x.isdecimal() and 1 <= int(x) <= n and queries < 10:
            print("less" if hidden < int(x) else "more" if hidden > int(x) else "equal", flush=True)
        case ["!", x]:
            sys.exit(0 if x == str(hidden) else f"the number was {hidden}")
        case _:
            sys.exit("a bad query, or one too many")
