from itertools import permutations

for _ in range(int(input())):
    input()
    print(max("".join(p) for p in permutations(input().split())))
