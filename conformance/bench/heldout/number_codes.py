# Big integers: write long serial numbers in base 58 and back, and reverse and add until a palindrome.
ALPHABET = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz"


def encode(number: int) -> str:
    code = ""
    while number > 0:
        code = ALPHABET[number % 58] + code
        number //= 58
    return code


def decode(code: str) -> int:
    number = 0
    for char in code:
        number = number * 58 + ALPHABET.find(char)
    return number


def try_codes(count: int) -> None:
    seed = 2009
    check = 0
    for _ in range(count):
        serial = 1
        for _ in range(10):
            seed = seed * 48271 % 2147483647
            serial = serial * 2**31 + seed
        code = encode(serial)
        if decode(code) == serial:
            check = (check + serial % 97 + len(code)) % 1000003
    print(code, check)


def steps_to_palindrome(number: int, limit: int = 200) -> int | None:
    for step in range(1, limit + 1):
        number += int(str(number)[::-1])
        written = str(number)
        if written == written[::-1]:
            return step
    return None


try_codes(30000)
stubborn = []
most_steps = 0
for start in range(1, 20000):
    steps = steps_to_palindrome(start)
    if steps is None:
        stubborn.append(start)
    else:
        most_steps = max(most_steps, steps)
print(len(stubborn), stubborn[:5], most_steps)
