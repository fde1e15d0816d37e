# Recurses 500 times to the depth that the argument gives.
import sys


def add_up(n: int) -> int:
    if n == 0:
        return 0
    return n + add_up(n - 1)


depth = int(sys.argv[1])
sys.setrecursionlimit(depth + 100)
print(sum([add_up(depth) for _ in range(500)]))
