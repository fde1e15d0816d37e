# Big integers: split numbers of two dozen digits by Pollard's rho, and find Mersenne primes.
import math


def find_factor(n: int) -> int:
    c = 1
    while True:
        slow, fast, factor = 2, 2, 1
        while factor == 1:
            slow = (slow * slow + c) % n
            fast = (fast * fast + c) % n
            fast = (fast * fast + c) % n
            factor = math.gcd(slow - fast, n)
        if factor != n:
            return factor
        c += 1


def is_prime(n: int) -> bool:
    d = 2
    while d * d <= n:
        if n % d == 0:
            return False
        d += 1
    return True


def next_prime(n: int) -> int:
    while not is_prime(n):
        n += 1
    return n


def is_mersenne_prime(p: int) -> bool:
    m: int = 2**p - 1
    s = 4
    for _ in range(p - 2):
        s = (s * s - 2) % m
    return s == 0


seed = 1975
check = 0
for _ in range(24):
    product = 1
    for _ in range(3):
        seed = seed * 48271 % 2147483647
        product *= next_prime(seed % 90000000 + 100000000)
    factor = find_factor(product)
    check = (check * 31 + factor + find_factor(product // factor)) % 1000000007
print(product, factor, check)
print([p for p in range(3, 1300) if is_prime(p) and is_mersenne_prime(p)])
