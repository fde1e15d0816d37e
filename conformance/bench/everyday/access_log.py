# Log statistics: split a web server's lines into fields, count them, and rank the counts.
PAGES = ["/首页", "/api/orders", "/api/users", "/搜索?q=茶", "/static/app.js", "/登录", "/api/cart?id=7"]
STATUSES = [200, 200, 200, 200, 200, 304, 404, 500]


def write_log(count: int) -> str:
    seed = 5
    lines = []
    for n in range(count):
        seed = seed * 48271 % 2147483647
        time = f"{n * 24 // count:02}:{n % 60:02}"
        lines.append(f"10.0.{seed % 13}.{seed // 13 % 200} [{time}] GET {PAGES[seed // 9 % 7]} {STATUSES[seed // 64 % 8]} {seed % 900}ms")
    return "\n".join(lines)


def tally(log: str) -> tuple[dict[str, int], dict[str, list[int]], list[int]]:
    visitors: dict[str, int] = {}
    latencies: dict[str, list[int]] = {}
    errors_by_hour = [0] * 24
    for line in log.split("\n"):
        address, time, _, page, status, millis = line.split()
        visitors[address] = visitors.get(address, 0) + 1
        if int(status) >= 400:
            errors_by_hour[int(time[1:3])] += 1
        if not page.startswith("/static"):
            page = page.split("?")[0]
            if page not in latencies:
                latencies[page] = []
            latencies[page].append(int(millis.replace("ms", "")))
    return visitors, latencies, errors_by_hour


def main(count: int) -> None:
    visitors, latencies, errors_by_hour = tally(write_log(count))
    for address in sorted(visitors, key=lambda a: -visitors[a])[:3]:
        print(address, visitors[address])
    for page in latencies:
        times = latencies[page]
        times.sort()
        print(page, len(times), sum(times) // len(times), times[len(times) * 95 // 100])
    print("错误", sum(errors_by_hour), max(errors_by_hour))


main(240000)
