# Simulation: planets round a star, each pulling on all the others, with a class for vectors.
import math


class Vector:
    def __init__(self, x: float, y: float) -> None:
        self.x = x
        self.y = y

    def plus(self, other: "Vector") -> "Vector":
        return Vector(self.x + other.x, self.y + other.y)

    def minus(self, other: "Vector") -> "Vector":
        return Vector(self.x - other.x, self.y - other.y)

    def times(self, factor: float) -> "Vector":
        return Vector(self.x * factor, self.y * factor)

    def length(self) -> float:
        return math.sqrt(self.x * self.x + self.y * self.y)


class Body:
    def __init__(self, mass: float, position: Vector, velocity: Vector) -> None:
        self.mass = mass
        self.position = position
        self.velocity = velocity


def advance(bodies: list[Body], step: float) -> None:
    for a in bodies:
        for b in bodies:
            if a is not b:
                offset = b.position.minus(a.position)
                distance = offset.length()
                a.velocity = a.velocity.plus(offset.times(b.mass * step / (distance * distance * distance)))
    for a in bodies:
        a.position = a.position.plus(a.velocity.times(step))


def main(steps: int) -> None:
    bodies = [Body(1000.0, Vector(0.0, 0.0), Vector(0.0, 0.0))]
    for radius in [10.0, 17.0, 30.0, 52.0, 90.0]:
        bodies.append(Body(0.01, Vector(radius, 0.0), Vector(0.0, math.sqrt(1000 / radius))))
    for _ in range(steps):
        advance(bodies, 0.01)
    for body in bodies:
        print(int(body.position.x * 1000), int(body.position.y * 1000))


main(28000)
