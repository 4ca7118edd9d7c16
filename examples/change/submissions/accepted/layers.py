_, x = map(int, input().split())
coins, amounts, count = list(map(int, input().split())), {0}, 0
while x not in amounts:
    amounts, count = {amount + coin for amount in amounts for coin in coins if amount + coin <= x}, count + 1
print(count)
