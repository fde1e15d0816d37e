# Float arithmetic on instance fields: a chain of beads on springs bouncing on a floor.
from math import sqrt


class Bead:
    def __init__(self, x: float, y: float, mass: float) -> None:
        self.x = x
        self.y = y
        self.vx = 0.0
        self.vy = 0.0
        self.mass = mass


class Spring:
    def __init__(self, left: Bead, right: Bead, rest: float) -> None:
        self.left = left
        self.right = right
        self.rest = rest


def pull(springs: list[Spring], dt: float) -> None:
    for spring in springs:
        left = spring.left
        right = spring.right
        dx = right.x - left.x
        dy = right.y - left.y
        dist = sqrt(dx * dx + dy * dy) + 0.000001
        impulse = 40.0 * (dist - spring.rest) / dist * dt
        left.vx += dx * impulse / left.mass
        left.vy += dy * impulse / left.mass
        right.vx -= dx * impulse / right.mass
        right.vy -= dy * impulse / right.mass


def move(beads: list[Bead], dt: float) -> int:
    bounces = 0
    for bead in beads:
        bead.vx = bead.vx * 0.9999
        bead.vy = bead.vy * 0.9999 - 9.8 * dt
        bead.x += bead.vx * dt
        bead.y += bead.vy * dt
        if bead.y < 0.0:
            bead.y = -bead.y
            bead.vy = -bead.vy
            bounces += 1
    return bounces


def main(steps: int) -> None:
    beads = [Bead(500.0 + i * 0.9, 5.0 + i * 7 % 11 * 0.25, 1.0 + i % 4 * 0.5) for i in range(100)]
    springs = [Spring(beads[i], beads[i + 1], 1.25) for i in range(99)]
    bounces = 0
    for _ in range(steps):
        pull(springs, 0.004)
        bounces += move(beads, 0.004)
    energy = position = 0.0
    for bead in beads:
        energy += 0.5 * bead.mass * (bead.vx * bead.vx + bead.vy * bead.vy)
        position += bead.x + bead.y
    print("触地", bounces)
    print("动能", int(energy * 1000.0))
    print("位置", int(position * 1000.0))


main(11000)
