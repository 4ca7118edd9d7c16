for _ in range(int(input())):
    n = int(input())
    s = list(input().strip())
    need = n // 2 - s.count("(")
    bal = 0
    ok = True
    for i in range(n):
        if s[i] == "?":
            s[i] = "(" if need > 0 else ")"
            need -= 1
        bal += 1 if s[i] == "(" else -1
        if bal < 0:
            ok = False
    print("".join(s) if ok else -1)
