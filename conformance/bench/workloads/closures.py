# Closures and callbacks: map, filter, sort by key and fold, with comprehensions.
from collections.abc import Callable
from functools import reduce

Transform = Callable[[int], int]


def make_random(seed: int) -> Callable[[], int]:
    def step() -> int:
        nonlocal seed
        seed = seed * 48271 % 2147483647
        return seed
    return step


def linear(scale: int, offset: int) -> Transform:
    return lambda n: (n * scale + offset) % 10007


def compose(first: Transform, then: Transform) -> Transform:
    return lambda n: then(first(n))


def not_multiple(divisor: int) -> Callable[[int], bool]:
    return lambda n: n % divisor != 0


def one_round(random: Callable[[], int], r: int) -> tuple[int, int]:
    raw = [random() % 10007 for _ in range(1000)]
    transform = compose(linear(r % 13 + 2, r), linear(7, 3))
    kept = list(filter(not_multiple(r % 5 + 2), map(transform, raw)))
    pivot = r * 37 % 10007
    ordered = sorted(kept, key=lambda n: (n + pivot) % 10007)
    functions = [linear(n, r) for n in ordered if n % 3 == 0]
    results = [f(pivot) for f in functions]
    return len(ordered), reduce(lambda acc, n: (acc * 31 + n) % 1000003, results, 0)


def main(rounds: int) -> None:
    random = make_random(31)
    total_count = total_check = 0
    for r in range(rounds):
        count, check = one_round(random, r)
        total_count += count
        total_check += check
    print("个数", total_count)
    print("校验", total_check)


main(980)
