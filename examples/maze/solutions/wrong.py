# It takes the newest cell first, so its way need not be a shortest one.
n, m = map(int, input().split())
maze = "#" * (m + 1) + "".join(input() + "#" for _ in range(n)) + "#" * (m + 1)
steps = {"D": m + 1, "U": -m - 1, "R": 1, "L": -1}
start, at = maze.index("A"), maze.index("B")
came, queue = {start: ""}, [start]
while queue:
    here = queue.pop()
    for letter, step in steps.items():
        if maze[here + step] != "#" and here + step not in came:
            came[here + step] = letter
            queue.append(here + step)
way = []
while came.get(at):
    way.append(came[at])
    at -= steps[came[at]]
print(f"YES\n{len(way)}\n{''.join(reversed(way))}" if way else "NO")
