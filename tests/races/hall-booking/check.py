import sys

inp, out, ans = (open(p).read().split() for p in sys.argv[1:4])
try:
    k, *c = map(int, out)
except ValueError:
    sys.exit(1)
if k != int(ans[0]) or len(c) != k or not all(1 <= i <= int(inp[0]) for i in c):
    sys.exit(1)
s = sorted((int(inp[2 * i - 1]), int(inp[2 * i])) for i in c)
sys.exit(0 if all(x[1] < y[0] for x, y in zip(s, s[1:])) else 1)
