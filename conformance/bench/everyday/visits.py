# Log statistics: read key=value events, cut each user's into visits, and count who did what.
ACTIONS = ["View", "view", "VIEW", "Search", "search", "Cart", "Pay"]


def write_log(count: int) -> list[str]:
    seed = 3
    lines = []
    for n in range(count):
        seed = seed * 48271 % 2147483647
        level = "DEBUG" if seed % 11 == 0 else "INFO"
        lines.append(f"{level} | t={n * 2} user=u{seed // 11 % 900} action={ACTIONS[seed // 9901 % 7]}")
    return lines


def read_event(line: str) -> dict[str, str]:
    event = {}
    for pair in line[line.find("|") + 1:].split():
        key, value = pair.split("=")
        event[key] = value.lower()
    return event


def main(count: int) -> None:
    last_seen: dict[str, int] = {}
    visits: dict[str, list[set[str]]] = {}
    for line in write_log(count):
        if line.startswith("DEBUG"):
            continue
        event = read_event(line)
        user, time = event["user"], int(event["t"])
        if user not in last_seen:
            visits[user] = [set()]
        elif time - last_seen[user] > 1800:
            visits[user].append(set())
        last_seen[user] = time
        visits[user][-1].add(event["action"])
    for action in ["view", "search", "cart", "pay"]:
        print(action, sum([len([visit for visit in each if action in visit]) for each in list(visits.values())]))


main(250000)
