n, amount = map(int, input().split())
used = 0
for coin in sorted(map(int, input().split()), reverse=True):
    used, amount = used + amount // coin, amount % coin
print(-1 if amount else used)
