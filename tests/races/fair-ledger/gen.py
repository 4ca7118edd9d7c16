import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, 8)
print(n, random.randint(1, 6))
print(*[random.randint(-10, 10) for _ in range(n)])
