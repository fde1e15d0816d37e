# Log statistics: ban addresses that fail to log in too often within a sliding window.
ACCOUNTS = ["root", "admin", "zhangsan", "lisi", "deploy", "test", "wangwu"]
seed = 22


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


def make_log(count: int) -> list[str]:
    lines = []
    second = 1700000000
    for _ in range(count):
        second += random(3)
        suspect = random(4) == 0
        address = f"203.0.113.{random(25)}" if suspect else f"10.1.{random(12)}.{random(200)}"
        result = "Failed" if suspect or random(10) == 0 else "Accepted"
        lines.append(f"{second} sshd[{random(30000)}]: {result} password for {ACCOUNTS[random(7)]} from {address}")
    return lines


class Guard:
    def __init__(self, window: int = 300, limit: int = 5, ban: int = 900) -> None:
        self.window = window
        self.limit = limit
        self.ban = ban
        self.failures: dict[str, list[int]] = {}
        self.banned_until: dict[str, int] = {}
        self.blocked = 0
        self.networks: dict[str, int] = {}
        self.tried: dict[str, int] = {}

    def handle(self, line: str) -> None:
        parts = line.split()
        now, address = int(parts[0]), parts[-1]
        if self.banned_until.get(address, 0) > now:
            self.blocked += 1
            return
        if "Failed password" not in line:
            self.failures.pop(address, None)
            return
        account = parts[parts.index("for") + 1]
        self.tried[account] = self.tried.get(account, 0) + 1
        recent = [t for t in self.failures.get(address, []) if now - t < self.window]
        recent.append(now)
        self.failures[address] = recent
        if len(recent) >= self.limit:
            self.banned_until[address] = now + self.ban
            a, b, *rest = address.split(".")
            network = f"{a}.{b}.*"
            self.networks[network] = self.networks.get(network, 0) + 1


log = make_log(160000)
for guard in [Guard(), Guard(window=3600, limit=3)]:
    for line in log:
        guard.handle(line)
    print("拦下", guard.blocked, "封过", len(guard.banned_until), guard.networks)
    print(sorted(ACCOUNTS, key=lambda name: -guard.tried[name])[:3])
