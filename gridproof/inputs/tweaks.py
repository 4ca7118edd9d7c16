"""A generator for inputs that no layout was found for: small changes to known ones, for a validator to sift."""

import re
from collections.abc import Sequence
from random import Random


def tweaked(texts: Sequence[str], seed: int) -> str:
    """Line and word counts stay, since other values are likely to state them."""
    rng = Random(seed)
    parts = re.split(r"(\S+)", rng.choice(texts))
    places = range(1, len(parts), 2)
    for _ in range(rng.choice((1, 1, 2, 3, 5, 10)) if places else 0):
        place = rng.choice(places)
        word, other = parts[place], parts[rng.choice(places)]
        if re.fullmatch(r"-?\d{1,18}", word) and rng.random() < 0.7:
            number = int(word)
            parts[place] = str(rng.choice((number - 1, number + 1, 2 * number, number // 2, rng.randint(0, 9))))
        elif word[1:] and rng.random() < 0.7:
            at = rng.randrange(len(word))
            parts[place] = word[:at] + rng.choice(word + other) + word[at + 1 :]
        else:
            parts[place] = other
    return "".join(parts)
