# Building texts: a Caesar cipher, run-length coding and LZW compression.
WORDS = ["the", "moon", "sees", "all", "green", "hills", "zzz", "bookkeeper", "aaaah", "river"]


def write_letter(count: int, seed: int) -> str:
    words = []
    for _ in range(count):
        seed = seed * 48271 % 2147483647
        words.append(WORDS[seed % 10])
    return " ".join(words)


def shift(text: str, by: int) -> str:
    result = ""
    for ch in text:
        if "a" <= ch <= "z":
            result += chr((ord(ch) - 97 + by) % 26 + 97)
        else:
            result += ch
    return result


def run_lengths(text: str) -> str:
    pieces = []
    previous = text[0]
    run = 0
    for ch in text + "$":
        if ch == previous:
            run += 1
        else:
            pieces.append(str(run) + previous if run > 1 else previous)
            previous = ch
            run = 1
    return "".join(pieces)


def compress(text: str) -> list[int]:
    table = {chr(code): code for code in range(128)}
    codes = []
    prefix = ""
    for ch in text:
        longer = prefix + ch
        if longer in table:
            prefix = longer
        else:
            codes.append(table[prefix])
            table[longer] = len(table)
            prefix = ch
    codes.append(table[prefix])
    return codes


def main(letters: int) -> None:
    length = check = 0
    excerpt = ""
    for n in range(letters):
        secret = run_lengths(shift(write_letter(4000, n + 9), n % 25 + 1))
        length += len(secret)
        check += sum(compress(secret))
        excerpt = secret[:24][::-1].upper()
    print("字数", length)
    print("校验", check)
    print("摘录", excerpt)


main(88)
