import sys

n, answer = (int(open(path).read()) for path in sys.argv[1:3])
sys.exit(1 if n % answer else 0)
