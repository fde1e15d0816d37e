# Betweenness centrality (Brandes): which stations of a metro map most journeys pass through.
seed = 1103


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


def make_map(count: int, lines: int) -> list[list[int]]:
    neighbours: list[list[int]] = [[] for _ in range(count)]
    for _ in range(lines):
        stop = random(count)
        for _ in range(30):
            following = (stop + 1 + random(25)) % count
            if following not in neighbours[stop]:
                neighbours[stop].append(following)
                neighbours[following].append(stop)
            stop = following
    return neighbours


def add_traffic(neighbours: list[list[int]], start: int, score: list[float]) -> int:
    count = len(neighbours)
    distance = [-1] * count
    ways = [0] * count
    previous: list[list[int]] = [[] for _ in range(count)]
    distance[start] = 0
    ways[start] = 1
    queue = [start]
    head = 0
    while head < len(queue):
        stop = queue[head]
        head += 1
        for other in neighbours[stop]:
            if distance[other] < 0:
                distance[other] = distance[stop] + 1
                queue.append(other)
            if distance[other] == distance[stop] + 1:
                ways[other] += ways[stop]
                previous[other].append(stop)
    dependency = [0.0] * count
    for stop in reversed(queue):
        for before in previous[stop]:
            dependency[before] += ways[before] / ways[stop] * (1 + dependency[stop])
        if stop != start:
            score[stop] += dependency[stop]
    return max(distance)


def main(count: int) -> None:
    neighbours = make_map(count, 50)
    score = [0.0] * count
    diameter = 0
    for start in range(count):
        diameter = max(diameter, add_traffic(neighbours, start, score))
    print("直径", diameter)
    for stop in sorted(range(count), key=lambda n: -score[n])[:5]:
        print("{}号站 {}个方向 {:.1f}".format(stop, len(neighbours[stop]), score[stop] / 2))


main(700)
