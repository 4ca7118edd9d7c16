import re
import sys

text = sys.stdin.read()
assert re.fullmatch(r"[1-9]\d* [1-9]\d*\n1( [1-9]\d*)*\n", text)
n, x, *coins = map(int, text.split())
assert n == len(coins) <= 10 and x <= 1000 and coins[-1] <= 100 and coins == sorted(set(coins))
sys.exit(42)
