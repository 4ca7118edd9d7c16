input()
seen, pairs = [0] * 1001, 0
for value in map(int, input().split()):
    pairs += seen[value]
    seen[value] += 1
print(pairs)
