import sys

inp, out, ans = (open(p).read().split() for p in sys.argv[1:4])
if len(out) != len(ans):
    sys.exit(1)
for s, o, a in zip(inp[2::2], out, ans):
    if o == "-1":
        if a != "-1":
            sys.exit(1)
        continue
    if len(o) != len(s) or any(y not in "()" or x not in ("?", y) for x, y in zip(s, o)):
        sys.exit(1)
    bal = 0
    for c in o:
        bal += 1 if c == "(" else -1
        if bal < 0:
            sys.exit(1)
    if bal:
        sys.exit(1)
