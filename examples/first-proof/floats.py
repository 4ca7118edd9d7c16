n = int(input())
cheapest, best = 1e9, 0
for price in map(float, input().split()):
    cheapest = min(cheapest, price)
    best = max(best, price - cheapest)
print(int(best))
