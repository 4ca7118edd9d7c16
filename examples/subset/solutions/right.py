n, k = map(int, input().split())
a = list(map(int, input().split()))


def sums(values):
    found = {0: []}
    for value in values:
        found = {total + value * c: [*chosen, c] for total, chosen in found.items() for c in (0, 1)}
    return found


left, right = sums(a[: n // 2]), sums(a[n // 2 :])
print(*next(left[total] + right[k - total] for total in left if k - total in right))
