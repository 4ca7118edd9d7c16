for _ in range(int(input())):
    n = int(input())
    a = input().split()
    a.sort(key=lambda s: s.ljust(10, s[0]), reverse=True)
    print("".join(a))
