# Reads amounts written in Chinese numerals out of ledger sentences and adds them up.
DIGITS = "零一二三四五六七八九"
VALUES = {DIGITS[i]: i for i in range(10)}
SMALL_UNITS = {"十": 10, "百": 100, "千": 1000}
UNITS = [(100000000, "亿"), (10000, "万"), (1000, "千"), (100, "百"), (10, "十")]
REASONS = ["购入钢材", "支付运费", "修缮厂房", "发放工资", "缴纳税款"]
seed = 8848


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


def write_number(number: int) -> str:
    for size, unit in UNITS:
        if number >= size:
            head = write_number(number // size) + unit
            rest = number % size
            if rest == 0:
                return head
            if rest < size // 10:
                head += "零"
            return head + write_number(rest)
    return DIGITS[number]


def read_number(text: str) -> int:
    total = section = digit = 0
    for ch in text:
        if ch in VALUES:
            digit = VALUES[ch]
            continue
        if ch in SMALL_UNITS:
            section += digit * SMALL_UNITS[ch]
        elif ch == "万":
            total += (section + digit) * 10000
            section = 0
        else:
            total = (total + section + digit) * 100000000
            section = 0
        digit = 0
    return total + section + digit


def read_entry(sentence: str) -> tuple[str, int]:
    i = 0
    while sentence[i] not in VALUES:
        i += 1
    return sentence[:i], read_number(sentence[i:sentence.find("元")])


def main(count: int) -> None:
    ledger = []
    expected = 0
    for _ in range(count):
        amount = 1 + random(10 ** (2 + random(8)))
        expected += amount
        ledger.append(f"{REASONS[random(5)]}{write_number(amount)}元整")
    totals: dict[str, int] = {}
    for sentence in ledger:
        reason, amount = read_entry(sentence)
        totals[reason] = totals.get(reason, 0) + amount
    for reason in REASONS:
        print(reason, write_number(totals[reason]))
    print("合计", sum(totals.values()), "差额", expected - sum(totals.values()))


main(70000)
