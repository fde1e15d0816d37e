# Dynamic programming over subsets: the shortest round trip through every delivery address.
import math

INFINITY = 10**9


def make_distances(count: int) -> list[list[int]]:
    seed = 1962
    points = []
    for _ in range(count):
        seed = seed * 48271 % 2147483647
        points.append((seed % 1000, seed // 1000 % 1000))
    distances = []
    for x, y in points:
        distances.append([int(math.sqrt((x - point[0]) ** 2 + (y - point[1]) ** 2)) for point in points])
    return distances


def shortest_tour(distances: list[list[int]]) -> tuple[int, list[int]]:
    n = len(distances)
    everywhere = (1 << n) - 1
    table = [[INFINITY] * n for _ in range(everywhere + 1)]
    table[1][0] = 0
    for visited in range(1, everywhere, 2):
        for here in range(n):
            so_far = table[visited][here]
            if so_far == INFINITY:
                continue
            for there in range(n):
                if visited & (1 << there) == 0:
                    after = visited | (1 << there)
                    table[after][there] = min(table[after][there], so_far + distances[here][there])
    route = [0]
    left = everywhere
    total = 0
    while left != 1:
        candidates = [(table[left][stop] + distances[stop][route[-1]], stop) for stop in range(1, n)]
        length, previous = min(candidates)
        total = max(total, length)
        route.append(previous)
        left = left ^ (1 << previous)
    return total, route


total, route = shortest_tour(make_distances(16))
print("全长", total)
print(route)
