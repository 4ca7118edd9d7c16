import sys

inp, out, ans = (open(p).read().split() for p in sys.argv[1:4])
if out == ["-1"]:
    sys.exit(0 if ans == ["-1"] else 1)
if len(out) != int(inp[0]) or any(c not in ("1", "2") for c in out):
    sys.exit(1)
sys.exit(0 if all(out[int(u) - 1] != out[int(v) - 1] for u, v in zip(inp[2::2], inp[3::2])) else 1)
