import random
import sys

random.seed(int(sys.argv[1]))
n, q = random.randint(1, 10), random.randint(1, 15)
print(n, q)
print(*[random.randint(0, 100) for _ in range(n)])
for _ in range(q):
    t = random.randint(1, 3)
    l = random.randint(1, n)
    r = random.randint(l, n)
    print(t, l, r, *([random.randint(0, 100)] if t < 3 else []))
