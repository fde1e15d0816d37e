# Method calls with inheritance: overriding, base calls and call sites that see four classes.
class Vehicle:
    def __init__(self, number: int) -> None:
        self.number = number
        self.mileage = 0

    def base_fare(self) -> int:
        return 10

    def rate(self) -> int:
        return 2

    def fare(self, distance: int) -> int:
        return self.base_fare() + self.rate() * distance

    def drive(self, distance: int) -> int:
        self.mileage += distance
        return self.fare(distance)


class Taxi(Vehicle):
    def rate(self) -> int:
        return 3


class Limousine(Taxi):
    def base_fare(self) -> int:
        return 18

    def fare(self, distance: int) -> int:
        return super().fare(distance) * 6 // 5


class Truck(Vehicle):
    def __init__(self, number: int, load: int) -> None:
        super().__init__(number)
        self.load = load

    def rate(self) -> int:
        return super().rate() + self.load


class Ledger:
    def __init__(self) -> None:
        self.income = 0
        self.large = 0

    def record(self, amount: int) -> None:
        self.income += amount
        if amount > 100:
            self.large += 1


def main(days: int) -> None:
    fleet = []
    for i in range(200):
        style = i * i // 3 % 7
        if style == 0:
            fleet.append(Vehicle(i))
        elif style < 3:
            fleet.append(Taxi(i))
        elif style < 5:
            fleet.append(Limousine(i))
        else:
            fleet.append(Truck(i, i % 5 + 1))
    ledger = Ledger()
    for day in range(days):
        for car in fleet:
            ledger.record(car.drive((day + car.number) % 37 + 1))
    check = 0
    for car in fleet:
        check = (check * 31 + car.mileage) % 1000003
    print("收入", ledger.income)
    print("大单", ledger.large)
    print("里程", check)


main(7800)
