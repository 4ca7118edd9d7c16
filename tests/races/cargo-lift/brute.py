n, W = map(int, input().split())
w = list(map(int, input().split()))


def go(i, loads):
    if i == n:
        return len(loads)
    best = go(i + 1, loads + [w[i]])
    for j, x in enumerate(loads):
        if x + w[i] <= W:
            best = min(best, go(i + 1, loads[:j] + [x + w[i]] + loads[j + 1 :]))
    return best


print(go(0, []))
