# Works out pi by two arctangent formulas, compares them and looks up birthdays in the digits.
seed = 31415


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


def arctan(denominator: int, one: int) -> int:
    power = one // denominator
    total = power
    odd = sign = 1
    while power > 0:
        power //= denominator * denominator
        odd += 2
        sign = -sign
        total += sign * (power // odd)
    return total


def pi(formula: list[tuple[int, int]], places: int) -> int:
    one: int = 10 ** (places + 10)
    total = 0
    for factor, denominator in formula:
        total += factor * arctan(denominator, one)
    return 4 * total // 10 ** 10


def decimals(number: int, places: int) -> str:
    text = ""
    for _ in range(places // 50):
        text = f"{number % 10 ** 50:050d}" + text
        number //= 10 ** 50
    return text


def main(places: int) -> None:
    machin = pi([(4, 5), (-1, 239)], places)
    gauss = pi([(12, 18), (8, 57), (-5, 239)], places)
    print(places, "位，两式", "一致" if machin == gauss else "不一致")
    digits = decimals(machin, places)
    print(f"3.{digits[:20]}...{digits[-20:]}")
    counts = [0] * 10
    for ch in digits:
        counts[int(ch)] += 1
    print("各数字", counts)
    found = 0
    for _ in range(200):
        if f"{1 + random(12):02d}{1 + random(28):02d}" in digits:
            found += 1
    print("找到生日", found)


main(20000)
