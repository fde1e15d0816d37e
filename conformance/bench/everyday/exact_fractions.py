# Big integers: harmonic sums as exact fractions, Pascal's triangle, and square roots by Newton's method.
def gcd(a: int, b: int) -> int:
    while b != 0:
        a, b = b, a % b
    return a


def harmonic(terms: int) -> tuple[int, int]:
    numerator, denominator = 0, 1
    for term in range(1, terms + 1):
        numerator, denominator = numerator * term + denominator, denominator * term
        common = gcd(numerator, denominator)
        numerator, denominator = numerator // common, denominator // common
    return numerator, denominator


def pascal(rows: int) -> list[int]:
    row = [1]
    for _ in range(rows):
        row = [1] + [row[i] + row[i + 1] for i in range(len(row) - 1)] + [1]
    return row


def square_root(n: int, digits: int) -> int:
    target = n * 10 ** (2 * digits)
    root: int = n * 10 ** digits
    while root * root > target:
        root = (root + target // root) // 2
    return root


def main(scale: int) -> None:
    numerator, denominator = harmonic(scale)
    print("调和级数", len(str(denominator)), numerator * 10 ** 20 // denominator)
    print("杨辉三角", str(max(pascal(scale)))[:20])
    print("平方根", sum([square_root(n, scale) % 1000 for n in range(2, 300)]))


main(1500)
