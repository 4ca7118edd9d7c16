import random
import sys

random.seed(int(sys.argv[1]))
n, m = random.randint(1, 6), random.randint(1, 6)
print(n, m, random.randint(0, 3))
for _ in range(n):
    print("".join(random.choice(".#") for _ in range(m)))
