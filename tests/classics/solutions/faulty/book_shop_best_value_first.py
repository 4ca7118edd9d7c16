n, money = map(int, input().split())
books = zip(map(int, input().split()), map(int, input().split()), strict=True)
total = 0
for price, pages in sorted(books, key=lambda book: book[0] / book[1]):
    if price <= money:
        money -= price
        total += pages
print(total)
