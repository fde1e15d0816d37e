# Flocking birds: each steers by the neighbours it can see, in a field that wraps around.
import math

seed = 8803


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


SIDE = 200.0
SIGHT = 25.0
TOP_SPEED = 3.0


class Bird:
    def __init__(self) -> None:
        self.x = random(2000) / 10
        self.y = random(2000) / 10
        self.vx = random(400) / 100 - 2
        self.vy = random(400) / 100 - 2

    def distance(self, other: "Bird") -> float:
        dx = self.x - other.x
        dy = self.y - other.y
        return math.sqrt(dx * dx + dy * dy)

    def steer(self, flock: "list[Bird]") -> int:
        near = [other for other in flock if other is not self and self.distance(other) < SIGHT]
        count = len(near)
        fx, fy = 0.0, 0.0
        for other in near:
            fx += ((other.x - self.x) * 0.005 + (other.vx - self.vx) * 0.05) / count
            fy += ((other.y - self.y) * 0.005 + (other.vy - self.vy) * 0.05) / count
            if self.distance(other) < 6:
                fx += (self.x - other.x) * 0.05
                fy += (self.y - other.y) * 0.05
        self.vx += fx
        self.vy += fy
        return count

    def fly(self) -> None:
        speed = math.sqrt(self.vx * self.vx + self.vy * self.vy)
        if speed > TOP_SPEED:
            self.vx *= TOP_SPEED / speed
            self.vy *= TOP_SPEED / speed
        self.x = (self.x + self.vx) % SIDE
        self.y = (self.y + self.vy) % SIDE


def main(steps: int) -> None:
    flock = [Bird() for _ in range(100)]
    for step in range(1, steps + 1):
        meetings = 0
        for bird in flock:
            meetings += bird.steer(flock)
        for bird in flock:
            bird.fly()
        if step % 50 == 0:
            print("第{}步 相遇{} 头鸟({:.2f}, {:.2f})".format(step, meetings, flock[0].x, flock[0].y))


main(250)
