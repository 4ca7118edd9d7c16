import sys

inp, out, ans = (open(p).read().split() for p in sys.argv[1:4])
try:
    k, *c = map(int, out)
except ValueError:
    sys.exit(1)
s = set(c)
if k != int(ans[0]) or len(c) != k or len(s) != k or not all(1 <= v <= int(inp[0]) for v in s):
    sys.exit(1)
sys.exit(0 if all(int(u) in s or int(v) in s for u, v in zip(inp[1::2], inp[2::2])) else 1)
