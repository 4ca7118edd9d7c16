import sys

numbers = list(map(int, sys.stdin.buffer.read().split()))
starts, ends = numbers[1::2], numbers[2::2]
watched = free = 0
for k in sorted(range(numbers[0]), key=ends.__getitem__):
    if starts[k] >= free:
        watched += 1
        free = ends[k]
print(watched)
