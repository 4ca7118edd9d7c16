import random
import sys

random.seed(int(sys.argv[1]))
print(20)
for _ in range(20):
    print(random.randint(1, 1000), random.randint(2, 10))
