import random
import sys

random.seed(int(sys.argv[1]))
n, m, q = random.randint(2, 6), random.randint(1, 10), random.randint(1, 5)
print(n, m, q)
for _ in range(m):
    print(*random.sample(range(1, n + 1), 2), random.randint(1, 10))
for _ in range(q):
    print(random.randint(1, n), random.randint(1, n))
