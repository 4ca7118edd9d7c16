from itertools import permutations

for _ in range(int(input())):
    for p in permutations(input().strip()):
        if all(x != y for x, y in zip(p, p[1:])):
            print("".join(p))
            break
    else:
        print(-1)
