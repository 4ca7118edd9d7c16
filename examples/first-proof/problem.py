"""The greatest profit from buying on one day and selling on the same day or a later one."""


def read(inp):
    n = inp.int("n", 1, 200_000)
    inp.newline()
    return inp.ints("price", n, 1, 10**9)


def brute(price):
    return max(price[sell] - price[buy] for sell in range(len(price)) for buy in range(sell + 1))
