# Log statistics: turn a trace of entries and exits into time per step and the hottest call path.
from typing import Any

STEPS = ["鉴权", "查库", "读缓存", "渲染", "序列化", "发消息", "写日志", "压缩"]
seed = 1982
clock = 0


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


def record_call(log: list[str], name: str, depth: int) -> None:
    global clock
    log.append(f"{clock},进入,{name}")
    clock += random(40 * len(name)) + 1
    if depth < 4:
        for _ in range(random(4)):
            record_call(log, STEPS[random(8)], depth + 1)
    clock += random(10)
    log.append(f"{clock},退出,{name}")


def analyse(log: list[str]) -> tuple[dict[str, dict[str, int]], dict[str, int]]:
    stats: dict[str, dict[str, int]] = {}
    path_times: dict[str, int] = {}
    stack: list[dict[str, Any]] = []
    for line in log:
        time, action, name = line.split(",")
        if action == "进入":
            stack.append({"名字": name, "开始": int(time), "下级": 0})
            continue
        path = ">".join([level["名字"] for level in stack])
        frame = stack.pop()
        whole = int(time) - frame["开始"]
        own = whole - frame["下级"]
        if stack:
            stack[-1]["下级"] += whole
        if name not in stats:
            stats[name] = {"次数": 0, "自用": 0, "最久": 0}
        entry = stats[name]
        entry["次数"] += 1
        entry["自用"] += own
        entry["最久"] = max(entry["最久"], whole)
        path_times[path] = path_times.get(path, 0) + own
    return stats, path_times


log: list[str] = []
for _ in range(14000):
    record_call(log, "请求", 0)
stats, path_times = analyse(log)
for name in sorted(stats, key=lambda key: -stats[key]["自用"])[:3]:
    print(name, stats[name])
hot = sorted(path_times, key=lambda path: (-path_times[path], path))
print(len(log), len(hot), hot[1], hot[100])
