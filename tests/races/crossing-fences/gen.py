import random
import sys

random.seed(int(sys.argv[1]))
pts = [(x, y) for x in range(-10, 11) for y in range(-10, 11)]
print(100)
for _ in range(100):
    print(*[c for _ in range(2) for p in random.sample(pts, 2) for c in p])
