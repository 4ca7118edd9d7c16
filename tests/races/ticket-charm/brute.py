from math import prod

for _ in range(int(input())):
    n = int(input())
    print(max(prod(map(int, str(x))) for x in range(1, n + 1)))
