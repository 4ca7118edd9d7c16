import random
import sys

random.seed(int(sys.argv[1]))
n, m = random.randint(2, 7), random.randint(1, 9)
print(n, m)
for _ in range(m):
    print(*random.sample(range(1, n + 1), 2))
