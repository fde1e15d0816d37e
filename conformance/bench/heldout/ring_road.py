# Simulates cars and lorries on a one-lane ring road to see at what density jams appear.
ROAD = 1000
seed = 1992


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


class Car:
    def __init__(self, position: int, limit: int) -> None:
        self.position = position
        self.limit = limit
        self.speed = 0
        self.stops = 0

    def adjust(self, ahead: "Car") -> None:
        gap = (ahead.position - self.position - 1) % ROAD
        speed = min(self.speed + 1, self.limit, gap)
        if speed > 0 and random(100) < 20:
            speed -= 1
        if speed == 0 and self.speed > 0:
            self.stops += 1
        self.speed = speed

    def advance(self) -> bool:
        self.position += self.speed
        if self.position >= ROAD:
            self.position -= ROAD
            return True
        return False


def longest_jam(cars: list[Car]) -> int:
    longest = run = 0
    for car in cars:
        run = run + 1 if car.speed == 0 else 0
        if run > longest:
            longest = run
    return longest


def simulate(count: int, seconds: int) -> None:
    cars = [Car(i * ROAD // count, 4 if random(8) == 0 else 5) for i in range(count)]
    passed = distance = jam = 0
    for second in range(seconds):
        for i, car in enumerate(cars):
            car.adjust(cars[(i + 1) % count])
        for car in cars:
            distance += car.speed
            if car.advance():
                passed += 1
        if second % 10 == 0:
            jam = max(jam, longest_jam(cars))
    stops = sum(car.stops for car in cars)
    print(f"{count}辆：通过{passed}，均速{distance / (count * seconds):.3f}，停车{stops}次，车龙{jam}")


for count in [60, 120, 180, 260, 380]:
    simulate(count, 1300)
