import random
import sys

random.seed(int(sys.argv[1]))
n, m = random.randint(1, 5), random.randint(1, 5)
print(n, m)
for _ in range(n):
    print(*[random.randint(0, 9) for _ in range(m)])
