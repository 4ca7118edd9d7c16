import random
import sys

random.seed(int(sys.argv[1]))
print(30)
for _ in range(30):
    print("".join(random.choice("abc") for _ in range(random.randint(1, 7))))
