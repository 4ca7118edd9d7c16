from itertools import product

for _ in range(int(input())):
    input()
    for p in product(*["()" if c == "?" else c for c in input().strip()]):
        r = s = "".join(p)
        while "()" in r:
            r = r.replace("()", "")
        if not r:
            print(s)
            break
    else:
        print(-1)
