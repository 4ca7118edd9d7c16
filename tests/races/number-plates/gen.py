import random
import sys

random.seed(int(sys.argv[1]))
print(20)
for _ in range(20):
    n = random.randint(1, 5)
    print(n)
    print(*[random.randint(1, 1000) for _ in range(n)])
