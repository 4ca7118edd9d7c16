import random
import sys

random.seed(int(sys.argv[1]))
print(30)
for _ in range(30):
    n = random.randint(1, 8)
    print(n)
    print(*[random.randint(1, 10) for _ in range(n)])
    for v in range(2, n + 1):
        print(random.randint(1, v - 1), v)
