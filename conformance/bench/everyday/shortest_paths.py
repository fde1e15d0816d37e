# Dijkstra's algorithm on a road map, with a binary heap of (distance, town) pairs.
Pair = tuple[int, int]


class MinHeap:
    def __init__(self) -> None:
        self.items: list[Pair] = []

    def push(self, item: Pair) -> None:
        items = self.items
        i = len(items)
        items.append(item)
        while i > 0 and item < items[(i - 1) // 2]:
            items[i] = items[(i - 1) // 2]
            i = (i - 1) // 2
        items[i] = item

    def pop(self) -> Pair:
        items = self.items
        top = items[0]
        last = items.pop()
        count = len(items)
        if count > 0:
            i = 0
            while i * 2 + 1 < count:
                child = i * 2 + 1
                if child + 1 < count and items[child + 1] < items[child]:
                    child += 1
                if last <= items[child]:
                    break
                items[i] = items[child]
                i = child
            items[i] = last
        return top


def build_roads(towns: int) -> list[list[Pair]]:
    seed = 41
    roads: list[list[Pair]] = [[] for _ in range(towns)]
    for town in range(towns):
        for _ in range(3):
            seed = seed * 48271 % 2147483647
            other = seed % towns
            length = seed // towns % 90 + 10
            roads[town].append((other, length))
            roads[other].append((town, length))
    return roads


def shortest(roads: list[list[Pair]], start: int) -> dict[int, int]:
    best = {start: 0}
    heap = MinHeap()
    heap.push((0, start))
    while heap.items:
        so_far, town = heap.pop()
        if so_far > best[town]:
            continue
        for other, length in roads[town]:
            if other not in best or so_far + length < best[other]:
                best[other] = so_far + length
                heap.push((so_far + length, other))
    return best


def main(starts: int) -> None:
    roads = build_roads(5000)
    total = farthest = 0
    for start in range(starts):
        distances = shortest(roads, start * 97).values()
        total += sum(distances)
        farthest = max(farthest, max(distances))
    print("合计", total)
    print("最远", farthest)


main(30)
