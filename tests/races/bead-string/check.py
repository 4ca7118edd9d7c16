import sys

inp, out, ans = (open(p).read().split() for p in sys.argv[1:4])
if len(out) != len(ans):
    sys.exit(1)
for s, o, a in zip(inp[1:], out, ans):
    if o == "-1":
        if a != "-1":
            sys.exit(1)
    elif sorted(o) != sorted(s) or any(x == y for x, y in zip(o, o[1:])):
        sys.exit(1)
