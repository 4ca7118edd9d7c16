import random
import sys

random.seed(int(sys.argv[1]))
print(100)
for _ in range(100):
    print("".join(random.choice("abc") for _ in range(random.randint(1, 10))))
