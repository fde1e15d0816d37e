# Simulation: customers join the shortest queue at a bank, minute by minute.
class Customer:
    def __init__(self, arrival: int, minutes: int) -> None:
        self.arrival = arrival
        self.minutes = minutes


class Counter:
    def __init__(self, name: str) -> None:
        self.name = name
        self.queue: list[Customer] = []
        self.serving: Customer | None = None
        self.waits: list[int] = []

    def load(self) -> int:
        return len(self.queue) + (0 if self.serving is None else 1)

    def work(self, now: int) -> None:
        if self.serving is None and self.queue:
            self.serving = self.queue.pop(0)
            self.waits.append(now - self.serving.arrival)
        if self.serving is not None:
            self.serving.minutes -= 1
            if self.serving.minutes == 0:
                self.serving = None


def main(minutes: int) -> None:
    counters = [Counter(f"{n}号窗口") for n in range(1, 6)]
    seed = 11
    left = 0
    for now in range(minutes):
        seed = seed * 48271 % 2147483647
        if seed % 100 < 75:
            shortest = counters[0]
            for counter in counters[1:]:
                if counter.load() < shortest.load():
                    shortest = counter
            if shortest.load() >= 4:
                left += 1
            else:
                shortest.queue.append(Customer(now, seed // 100 % 12 + 1))
        for counter in counters:
            counter.work(now)
    for counter in counters:
        print(counter.name, len(counter.waits), sum(counter.waits) // len(counter.waits), max(counter.waits))
    print("走掉", left)


main(480000)
