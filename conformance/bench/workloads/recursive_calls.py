# Recursive calls: branching, linear and mutual recursion on small integers.
def stairs(n: int) -> int:
    if n < 2:
        return 1
    if n == 2:
        return 2
    return stairs(n - 1) + stairs(n - 2) + stairs(n - 3)


def paths(across: int, down: int) -> int:
    if across == 0 or down == 0:
        return 1
    return paths(across - 1, down) + paths(across, down - 1)


def gcd(a: int, b: int) -> int:
    if b == 0:
        return a
    return gcd(b, a % b)


def first(stones: int) -> int:
    if stones <= 0:
        return 0
    return second(stones - 1) + second(stones - 3) + 1


def second(stones: int) -> int:
    if stones <= 0:
        return 1
    return first(stones - 2) + first(stones - 3)


def main(rounds: int) -> None:
    stair_sum = path_sum = gcd_sum = game_sum = 0
    for r in range(rounds):
        stair_sum += stairs(18 + r % 3)
        path_sum += paths(9, 8 + r % 3)
        game_sum += first(32 + r % 4)
        for n in range(1, 4000):
            gcd_sum += gcd(n * 7919 + r, 104729 - n)
    print("台阶", stair_sum)
    print("格路", path_sum)
    print("约数", gcd_sum)
    print("对局", game_sum)


main(33)
