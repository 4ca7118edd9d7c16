def points(x, y, u, v, k):
    # the points at fractions 0/k .. k/k of the fence, scaled by k
    return [(x * k + (u - x) * i, y * k + (v - y) * i) for i in range(k + 1)]


def on(px, py, x, y, u, v):
    return (x - px) * (v - py) == (y - py) * (u - px) and (x - px) * (u - px) + (y - py) * (v - py) <= 0


for _ in range(int(input())):
    a, b, c, d, e, f, g, h = map(int, input().split())
    k = abs((c - a) * (h - f) - (d - b) * (g - e)) or 1
    hit = on(e, f, a, b, c, d) or any(on(x, y, e * k, f * k, g * k, h * k) for x, y in points(a, b, c, d, k))
    print("YES" if hit else "NO")
