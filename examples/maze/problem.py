"""Print NO, or YES, the length of a shortest way from A to B, and any such way in the letters LRUD."""

STEPS = {"L": -1, "R": 1, "U": -1j, "D": 1j}  # A cell is a complex number: its column, plus its row times i.


def read(inp):
    maze = inp.grid("maze", inp.int("n", 1, 500), inp.int("m", 1, 500), ".#", once="AB")
    floor = {c + r * 1j: cell for r, row in enumerate(maze) for c, cell in enumerate(row) if cell != "#"}
    return floor, next(at for at in floor if floor[at] == "A")


def brute(floor, start):
    queue, seen = [(start, "")], {start}
    for at, way in queue:
        queue += [(at + d, way + s) for s, d in STEPS.items() if at + d in floor and at + d not in seen]
        seen.update(at + d for d in STEPS.values())
    return next((("YES", len(way), way) for at, way in queue if floor[at] == "B"), "NO")


def check(floor, at, answer, expected):
    if answer[:2] != expected[:2] or list(map(len, answer)) != list(map(len, expected)):
        return "it does not have the length of a shortest way"
    walk = [floor.get(at := at + STEPS.get(letter, 0)) for letter in "".join(answer[2:])]
    return answer == ["NO"] or (None not in walk and walk[-1] == "B") or "its way does not lead to B"
