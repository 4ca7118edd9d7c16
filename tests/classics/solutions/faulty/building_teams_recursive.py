import sys

n, m = map(int, input().split())
friends = [[] for _ in range(n + 1)]
for line in sys.stdin:
    a, b = map(int, line.split())
    friends[a].append(b)
    friends[b].append(a)
team = [0] * (n + 1)


def place(pupil, side):
    if team[pupil]:
        return team[pupil] == side
    team[pupil] = side
    return all(place(other, 3 - side) for other in friends[pupil])


print(" ".join(map(str, team[1:])) if all(team[k] or place(k, 1) for k in range(1, n + 1)) else "IMPOSSIBLE")
