import random
import sys

random.seed(int(sys.argv[1]))
n, W = random.randint(4, 12), random.randint(10, 100)
print(n, W)
print(*[random.randint(1, W) for _ in range(n)])
