n = int(input())
cheapest, best = 10**9, 0
for price in map(int, input().split()):
    cheapest = min(cheapest, price)
    best = max(best, price - cheapest)
print(best)
