"""Building Teams: one pupil's team settles those of all who are linked to them. O(n + m)."""

from collections.abc import Sequence


def split(n: int, friendships: Sequence[tuple[int, int]]) -> list[int] | None:
    """The team, 1 or 2, of each of the pupils 1 to n."""
    friends: list[list[int]] = [[] for _ in range(n + 1)]
    for a, b in friendships:
        friends[a].append(b)
        friends[b].append(a)
    team = [0] * (n + 1)
    for first in range(1, n + 1):
        if team[first]:
            continue
        team[first], queue = 1, [first]
        for pupil in queue:
            for friend in friends[pupil]:
                if team[friend] == team[pupil]:
                    return None
                if not team[friend]:
                    team[friend] = 3 - team[pupil]
                    queue.append(friend)
    return team[1:]
