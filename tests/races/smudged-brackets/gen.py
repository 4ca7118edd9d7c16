import random
import sys

random.seed(int(sys.argv[1]))
print(50)
for _ in range(50):
    n = 2 * random.randint(1, 5)
    print(n)
    print("".join(random.choice("()?") for _ in range(n)))
