# A mail server's log: follow each message by its queue id and report delivery by domain.
import re

seed = 10103


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


DOMAINS = ["example.com", "mail.example.org", "school.example", "shop.example", "example.net"]


def clock(second: int) -> str:
    return "{:02d}:{:02d}:{:02d}".format(second // 3600, second // 60 % 60, second % 60)


def make_log(count: int) -> list[str]:
    lines = []
    queue: list[str] = []
    for n in range(count):
        time = clock(n * 86400 // count)
        if len(queue) < 20 + random(40):
            queue.append(f"Q{n}")
            lines.append(f"{time} qmgr Q{n}: from=<user{random(500)}@example.com>, size={500 + random(90000)}")
            continue
        key = queue.pop(random(len(queue)))
        luck = random(100)
        status = "sent"
        if luck < 20:
            status = "deferred"
            queue.append(key)
        elif luck < 25:
            status = "bounced"
        lines.append(f"{time} smtp {key}: to=<u{random(9000)}@{DOMAINS[random(5)]}>, status={status}")
    return lines


def seconds(time: str) -> int:
    hour, minute, second = time.split(":")
    return int(hour) * 3600 + int(minute) * 60 + int(second)


def groups(pattern: str, text: str) -> tuple[str, ...]:
    found = re.search(pattern, text)
    return found.groups() if found else ()


class Tally:
    def __init__(self) -> None:
        self.status = {"sent": 0, "deferred": 0, "bounced": 0}
        self.size = 0
        self.delay = 0


def main(count: int) -> None:
    pending: dict[str, tuple[int, int]] = {}
    domains: dict[str, Tally] = {}
    senders = set()
    for line in make_log(count):
        time, process, key, rest = groups(r"^(\S+) (\w+) (\w+): (.*)$", line)
        if process == "qmgr":
            address, digits = groups(r"from=<([^>]+)>, size=(\d+)", rest)
            senders.add(address)
            pending[key] = (seconds(time), int(digits))
            continue
        domain, status = groups(r"@([^>]+)>, status=(\w+)", rest)
        if domain not in domains:
            domains[domain] = Tally()
        tally = domains[domain]
        tally.status[status] += 1
        if status != "deferred":
            queued, size = pending.pop(key)
            if status == "sent":
                tally.size += size
                tally.delay += seconds(time) - queued
    for domain in DOMAINS:
        tally = domains[domain]
        sent = tally.status["sent"]
        print(f"{domain}：送达{sent}，退回{tally.status['bounced']}，{tally.size // 1024}KB，平均{tally.delay // sent}秒")
    print("发件人", len(senders), "在途", len(pending))


main(80000)
