for _ in range(int(input())):
    level, steps = {int(input())}, 0
    while 1 not in level:
        level = {x - 1 for x in level} | {x // d for x in level for d in (2, 3) if x % d == 0}
        steps += 1
    print(steps)
