# Follows the 3n+1 sequence from starting numbers of up to 160 digits and reports the records.
seed = 1937


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


def make_number(digits: int) -> int:
    number = 1 + random(9)
    for _ in range(digits - 1):
        number = number * 10 + random(10)
    return number


def fly(number: int) -> tuple[int, int]:
    steps = 0
    peak = number
    while number != 1:
        if number % 2 == 0:
            number //= 2
        else:
            number = number * 3 + 1
            if number > peak:
                peak = number
        steps += 1
    return steps, peak


def shorten(number: int) -> str:
    text = str(number)
    return f"{text[:6]}...{text[-6:]}"


def try_group(digits: int, count: int) -> None:
    total = longest = champion = rise = 0
    for _ in range(count):
        start = make_number(digits)
        steps, peak = fly(start)
        total += steps
        if steps > longest:
            longest = steps
            champion = start
        rise = max(rise, peak // start)
    print(f"{digits}位：平均{total // count}步，{shorten(champion)}走了{longest}步，最多涨到{rise}倍")


for digits in [20, 40, 80, 160]:
    try_group(digits, 350)
