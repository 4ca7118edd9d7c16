for _ in range(int(input())):
    n, m = map(int, input().split())
    rows = [input().split() for _ in range(n)]
    print("Alice" if rows[-1][-1] == "1" else "Bob")
