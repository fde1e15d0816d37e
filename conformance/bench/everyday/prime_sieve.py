# Number theory: a sieve, twin primes, and factoring by trial division.
def sieve(limit: int) -> list[int]:
    marks = [True] * (limit + 1)
    n = 2
    while n * n <= limit:
        if marks[n]:
            for multiple in range(n * n, limit + 1, n):
                marks[multiple] = False
        n += 1
    return [n for n in range(2, limit + 1) if marks[n]]


def factorise(n: int, primes: list[int]) -> list[int]:
    factors = []
    for prime in primes:
        if prime * prime > n:
            break
        while n % prime == 0:
            factors.append(prime)
            n //= prime
    if n > 1:
        factors.append(n)
    return factors


def main(limit: int) -> None:
    primes = sieve(limit)
    twins = 0
    for a, b in zip(primes, primes[1:]):
        if b - a == 2:
            twins += 1
    factor_count = 0
    for n in range(limit - limit // 100, limit):
        factor_count += len(factorise(n, primes))
    print("素数", len(primes), primes[-1])
    print("孪生", twins)
    print("因数", factor_count)


main(4500000)
