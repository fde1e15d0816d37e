# Pairs the entries and exits in a car park's gate log to total the fees and stays.
REGIONS = ["京A", "京N", "津B", "冀F", "鲁C"]
GATES = ["东门", "西门", "地库"]
seed = 5150


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


def make_log(plates: list[str], count: int) -> list[str]:
    lines = []
    for _ in range(count):
        plate = plates[random(len(plates))]
        enter = 360 + random(720)
        leave = enter + 5 + random(340)
        for minute, action in [(enter, "进"), (leave, "出")]:
            if random(100) > 0:
                lines.append(f"{minute // 60:02d}:{minute % 60:02d} {GATES[random(3)]} {action} {plate}")
    lines.sort()
    return lines


def charge(minutes: int) -> int:
    if minutes <= 30:
        return 0
    return min(40, (minutes - 1) // 30 * 4)


def main(days: int) -> None:
    plates = [f"{REGIONS[random(5)]}{10000 + random(90000)}" for _ in range(9000)]
    by_gate = {gate: 0 for gate in GATES}
    by_car: dict[str, int] = {}
    stays = []
    unmatched = 0
    peak = (0, "")
    for day in range(1, days + 1):
        inside = {}
        for line in make_log(plates, 1200):
            clock, gate, action, plate = line.split()
            minute = int(clock[:2]) * 60 + int(clock[3:])
            if action == "进":
                inside[plate] = minute
                if len(inside) > peak[0]:
                    peak = (len(inside), f"第{day}天{clock}")
            elif plate in inside:
                stay = minute - inside.pop(plate)
                fee = charge(stay)
                stays.append(stay)
                by_gate[gate] += fee
                by_car[plate] = by_car.get(plate, 0) + fee
            else:
                unmatched += 1
        unmatched += len(inside)
    stays.sort()
    print("收入", by_gate)
    print("车次", len(stays), "中位时长", stays[len(stays) // 2], "对不上", unmatched)
    print("高峰", peak[0], peak[1])
    for plate in sorted(by_car, key=lambda p: (-by_car[p], p))[:3]:
        print(plate, by_car[plate])


main(60)
