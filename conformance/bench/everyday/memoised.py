# Memoised recursion: ways to make change, keyed by text, and the lengths of Collatz chains.
COINS = [100, 50, 20, 10, 5, 2, 1]


def ways(amount: int, first: int, memo: dict[str, int]) -> int:
    if amount == 0:
        return 1
    if amount < 0 or first == len(COINS):
        return 0
    key = f"{amount},{first}"
    if key not in memo:
        memo[key] = ways(amount - COINS[first], first, memo) + ways(amount, first + 1, memo)
    return memo[key]


known = {1: 1}


def chain(n: int) -> int:
    if n in known:
        return known[n]
    length = 1 + chain(n // 2 if n % 2 == 0 else 3 * n + 1)
    known[n] = length
    return length


def main(scale: int) -> None:
    print("凑法", sum([ways(amount, 0, {}) for amount in range(scale)]))
    best = 1
    for n in range(1, scale * 600):
        if chain(n) > chain(best):
            best = n
    print("最长的链", best, chain(best), len(known))


main(450)
