from functools import lru_cache


@lru_cache(None)
def f(n):
    if n == 1:
        return 0
    if n <= 3:
        return 1
    if n % 3 == 0:
        return 1 + f(n // 3)
    return 1 + min(n % 2 + f(n // 2), n % 3 + f(n // 3))


for _ in range(int(input())):
    print(f(int(input())))
