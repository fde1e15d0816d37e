# Weighted interval scheduling: the best-paying bookings of a hall when only so many may be accepted.
from bisect import bisect_left

seed = 4409


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


class Request:
    def __init__(self, start: int, end: int, offer: int) -> None:
        self.start = start
        self.end = end
        self.offer = offer


def make_requests(count: int) -> list[Request]:
    requests = []
    for _ in range(count):
        start = random(720)
        hours = 1 + random(24)
        requests.append(Request(start, start + hours, 200 + hours * (50 + random(100))))
    return requests


def arrange(requests: list[Request], limit: int) -> list[Request]:
    ordered = sorted(requests, key=lambda r: r.end)
    ends = [r.end for r in ordered]
    before = [bisect_left(ends, r.start + 1) for r in ordered]
    count = len(ordered)
    income = [[0] * (limit + 1) for _ in range(count + 1)]
    for at, request in enumerate(ordered):
        for taken in range(1, limit + 1):
            income[at + 1][taken] = max(income[at][taken], income[before[at]][taken - 1] + request.offer)
    chosen = []
    at = count
    while at > 0 and limit > 0:
        if income[at][limit] == income[at - 1][limit]:
            at -= 1
        else:
            chosen.append(ordered[at - 1])
            at = before[at - 1]
            limit -= 1
    return chosen[::-1]


def main(months: int) -> None:
    income = hours = events = 0
    for month in range(months):
        chosen = arrange(make_requests(1500), 30 + month % 20)
        income += sum([r.offer for r in chosen])
        hours += sum([r.end - r.start for r in chosen])
        events += len(chosen)
    print(f"{months}个月，{events}场，{hours}小时，收入{income}元")


main(60)
