# Parsing crontab lines (lists, ranges, steps, names) and counting how often each job runs in a month.
seed = 6607


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


BOUNDS = [(0, 59), (0, 23), (1, 31), (1, 12), (0, 6)]
NAMES = {"sun": 0, "mon": 1, "tue": 2, "wed": 3, "thu": 4, "fri": 5, "sat": 6}
WEEKDAYS = ["*", "*", "MON-FRI", "sat,sun", "Wed", "1-3,fri"]


def make_field(low: int, high: int) -> str:
    start = low + random(high - low + 1)
    match random(5):
        case 0:
            return "*"
        case 1:
            return f"*/{2 + random(9)}"
        case 2:
            return f"{start}-{min(high, start + random(12))}"
        case 3:
            return f"{low},{start}-{high}/2"
        case _:
            return str(start + random(2))


def make_line(n: int) -> str:
    fields = [make_field(bound[0], bound[1]) for bound in BOUNDS[:4]]
    return f"{' '.join(fields)} {WEEKDAYS[random(6)]}  任务{n % 6}"


def read_number(word: str, low: int, high: int) -> int:
    number = NAMES[word] if word in NAMES else int(word)
    if number < low or number > high:
        raise ValueError(f"{number}不在{low}到{high}之间")
    return number


def read_field(field: str, low: int, high: int) -> set[int]:
    values = set()
    for part in field.lower().split(","):
        span, slash, step = part.partition("/")
        start, stop = low, high
        if "-" in span:
            left, right = span.split("-")
            start, stop = read_number(left, low, high), read_number(right, low, high)
        elif span != "*":
            start = read_number(span, low, high)
            stop = start
        for number in range(start, stop + 1, int(step) if slash else 1):
            values.add(number)
    return values


def runs_in_march(fields: list[set[int]]) -> int:
    minutes, hours, days, months, weekdays = fields
    if 3 not in months:
        return 0
    return len([day for day in days if (day + 4) % 7 in weekdays]) * len(hours) * len(minutes)


def main(lines: int) -> None:
    runs: dict[str, int] = {}
    errors: dict[str, int] = {}
    for n in range(lines):
        words = make_line(n).split()
        try:
            fields = [read_field(words[at], BOUNDS[at][0], BOUNDS[at][1]) for at in range(5)]
            runs[words[5]] = runs.get(words[5], 0) + runs_in_march(fields)
        except ValueError as error:
            errors[str(error)] = errors.get(str(error), 0) + 1
    for name in runs:
        print(name, runs[name])
    for message in errors:
        print(message, errors[message])


main(35000)
