# Big integers: digits of pi by a spigot, factorials, Fibonacci numbers and modular powers.
def pi_digits(count: int) -> list[int]:
    digits = []
    q, r, t, i = 1, 180, 60, 2
    for _ in range(count):
        u = 3 * (3 * i + 1) * (3 * i + 2)
        y = (q * (27 * i - 12) + 5 * r) // (5 * t)
        digits.append(y)
        q, r, t, i = 10 * q * i * (2 * i - 1), 10 * u * (q * (5 * i - 2) + r - y * t), t * u, i + 1
    return digits


def factorial(n: int) -> int:
    product = 1
    for factor in range(2, n + 1):
        product *= factor
    return product


def fibonacci(n: int) -> int:
    a, b = 0, 1
    for _ in range(n):
        a, b = b, a + b
    return a


def power_mod(base: int, exponent: int, modulus: int) -> int:
    result = 1
    while exponent > 0:
        if exponent % 2 == 1:
            result = result * base % modulus
        base = base * base % modulus
        exponent //= 2
    return result


def digit_sum(number: int) -> int:
    return sum([int(ch) for ch in str(number)])


def main(scale: int) -> None:
    print("圆周率", sum(pi_digits(scale * 10)))
    print("阶乘", sum([digit_sum(factorial(1000 + n)) for n in range(scale)]))
    print("斐波那契", sum([digit_sum(fibonacci(5000 + n)) for n in range(scale)]))
    candidates = [2 ** 127 - 1 + n * 2 for n in range(scale * 10)]
    print("可能的素数", len([n for n in candidates if power_mod(3, n - 1, n) == 1]))


main(350)
