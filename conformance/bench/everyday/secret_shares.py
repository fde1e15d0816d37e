# Shamir's secret sharing modulo a 521-bit prime: split a number, then rebuild it from some shares.
seed = 12119


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


PRIME: int = 2**521 - 1


def random_big() -> int:
    number = 0
    for _ in range(18):
        number = number * 1000000000 + random(1000000000)
    return number % PRIME


def inverse(number: int) -> int:
    a, b = number, PRIME
    factor, following = 1, 0
    while b != 0:
        quotient = a // b
        a, b = b, a - quotient * b
        factor, following = following, factor - quotient * following
    return factor % PRIME


def deal(secret: int, threshold: int, count: int) -> list[tuple[int, int]]:
    coefficients = [random_big() for _ in range(threshold - 1)] + [secret]
    shares = []
    for x in range(1, count + 1):
        value = 0
        for coefficient in coefficients:
            value = (value * x + coefficient) % PRIME
        shares.append((x, value))
    return shares


def rebuild(shares: list[tuple[int, int]]) -> int:
    secret = 0
    for x, value in shares:
        top, bottom = 1, 1
        for other in shares:
            if other[0] != x:
                top = top * other[0] % PRIME
                bottom = bottom * (other[0] - x) % PRIME
        secret = (secret + value * top * inverse(bottom)) % PRIME
    return secret


def main(rounds: int) -> None:
    rebuilt = check = 0
    for n in range(rounds):
        secret = random_big()
        threshold = 5 + n % 16
        shares = deal(secret, threshold, 40)
        present = [shares.pop(random(len(shares))) for _ in range(threshold)]
        if rebuild(present) == secret:
            rebuilt += 1
        check = (check + rebuild(present[1:])) % PRIME
    print("复原", rebuilt, "/", rounds)
    print("校验", check % 10**40)


main(1500)
