"""Each job has a duration and a deadline. Can one machine, starting at time 0, finish them all in time?"""

from gridproof import Word

ANSWER = Word("YES", "NO")
IF_IMPOSSIBLE = "NO"


def read(inp):
    n = inp.int("n", 1, 200_000)
    inp.newline()
    return inp.rows("jobs", n, duration=(1, 10**9), deadline=(1, 10**9))


def fast(jobs):
    time = 0
    for duration, deadline in sorted(jobs, key=lambda job: job[1]):
        time += duration
        if time > deadline:
            return False
    return True


def cpsat(jobs, answer, model):
    intervals = []
    for i, (duration, deadline) in enumerate(jobs):
        start = model.new_int_var(0, 10**9, f"start_{i}")
        intervals.append(model.new_fixed_size_interval_var(start, duration, f"job_{i}"))
        model.add(start + duration <= deadline)
    model.add_no_overlap(intervals)
    model.add(answer["YES"] == 1)
