import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, 10)
print(n)
for _ in range(n):
    l = random.randint(1, 10)
    print(l, random.randint(l, 10))
