import random
import sys

random.seed(int(sys.argv[1]))
print(100)
for _ in range(100):
    print(random.randint(1, 1000))
