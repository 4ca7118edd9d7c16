_, x = map(int, input().split())
count = 0
for coin in map(int, reversed(input().split())):
    count, x = count + x // coin, x % coin
print(count)
