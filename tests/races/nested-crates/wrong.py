import math

for _ in range(int(input())):
    n, k = map(int, input().split())
    level = int(math.log(n, k))
    print(level, n - k**level)
