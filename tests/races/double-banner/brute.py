for _ in range(int(input())):
    s = input().strip()
    print(len(s) + min(d for d in range(1, len(s) + 1) if s.startswith(s[d:])))
