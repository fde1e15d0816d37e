# Lifts in an office tower, tick by tick: passengers call, board and ride; how long do they wait?
seed = 7703


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


FLOORS = 20
CAPACITY = 10


class Passenger:
    def __init__(self, origin: int, target: int, time: int) -> None:
        self.target = target
        self.direction = 1 if target > origin else -1
        self.time = time


class Lift:
    def __init__(self, floor: int) -> None:
        self.floor = floor
        self.direction = 1
        self.riders: list[Passenger] = []
        self.pause = 0
        self.travelled = 0

    def work_ahead(self, waiting: list[list[Passenger]]) -> bool:
        if self.riders:
            return True
        floor = self.floor + self.direction
        while 0 <= floor < FLOORS:
            if waiting[floor]:
                return True
            floor += self.direction
        return False

    def step(self, waiting: list[list[Passenger]], now: int, waits: list[int]) -> None:
        if self.pause > 0:
            self.pause -= 1
            return
        staying = [p for p in self.riders if p.target != self.floor]
        opened = len(staying) < len(self.riders)
        self.riders = staying
        left = []
        for p in waiting[self.floor]:
            if p.direction == self.direction and len(self.riders) < CAPACITY:
                self.riders.append(p)
                waits.append(now - p.time)
                opened = True
            else:
                left.append(p)
        waiting[self.floor] = left
        if opened:
            self.pause = 2
        elif self.work_ahead(waiting):
            self.floor += self.direction
            self.travelled += 1
        else:
            self.direction = -self.direction


def simulate(count: int, ticks: int) -> None:
    lifts = [Lift(n * 3) for n in range(count)]
    waiting: list[list[Passenger]] = [[] for _ in range(FLOORS)]
    waits: list[int] = []
    for now in range(ticks):
        if random(100) < 45:
            origin = 0 if random(3) == 0 else random(FLOORS)
            waiting[origin].append(Passenger(origin, (origin + 1 + random(FLOORS - 1)) % FLOORS, now))
        for lift in lifts:
            lift.step(waiting, now, waits)
    people = len(waits)
    travelled = sum([lift.travelled for lift in lifts])
    print(f"{count}台：{people}人，平均等{sum(waits) // people}，最久{max(waits)}，共走{travelled}层")


for lift_count in range(3, 7):
    simulate(lift_count, 60000)
