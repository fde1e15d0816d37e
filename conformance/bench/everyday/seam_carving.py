# Seam carving: narrow a grey picture by removing its cheapest top-to-bottom path again and again.
seed = 3301


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


def make_picture(height: int, width: int) -> list[list[int]]:
    picture = []
    for y in range(height):
        picture.append([(y * x // 40 + random(30)) % 256 for x in range(width)])
    return picture


def energy_of(picture: list[list[int]]) -> list[list[int]]:
    height, width = len(picture), len(picture[0])
    energy = []
    for y, row in enumerate(picture):
        above = picture[max(y - 1, 0)]
        below = picture[min(y + 1, height - 1)]
        energy.append([abs(row[(x + 1) % width] - row[x - 1]) + abs(below[x] - above[x]) for x in range(width)])
    return energy


def find_seam(energy: list[list[int]]) -> tuple[list[int], int]:
    width = len(energy[0])
    cost = energy[0]
    trail = []
    for row in energy[1:]:
        new_cost = []
        origin = []
        for x in range(width):
            best = x
            if x > 0 and cost[x - 1] < cost[best]:
                best = x - 1
            if x + 1 < width and cost[x + 1] < cost[best]:
                best = x + 1
            new_cost.append(cost[best] + row[x])
            origin.append(best)
        cost = new_cost
        trail.append(origin)
    lowest = min(cost)
    seam = [cost.index(lowest)]
    for origin in reversed(trail):
        seam.append(origin[seam[-1]])
    seam.reverse()
    return seam, lowest


def main(seams: int) -> None:
    picture = make_picture(120, 200)
    total = 0
    for _ in range(seams):
        seam, cost = find_seam(energy_of(picture))
        total += cost
        for row, x in zip(picture, seam):
            row.pop(x)
    print("尺寸", len(picture), len(picture[0]))
    print("代价", total)
    print("亮度", sum([sum(row) for row in picture]))


main(80)
