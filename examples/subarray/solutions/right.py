for _ in range(int(input())):
    input()
    best = here = float("-inf")
    for value in map(int, input().split()):
        here = max(here + value, value)
        best = max(best, here)
    print(best)
