# Finds the roads and villages whose closure would cut a county's road network in two.
seed = 7411


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


def build_roads(count: int) -> list[list[int]]:
    neighbours: list[list[int]] = [[] for _ in range(count)]
    for village in range(1, count):
        for _ in range(1 + random(3) // 2):
            other = random(village)
            if other not in neighbours[village]:
                neighbours[village].append(other)
                neighbours[other].append(village)
    return neighbours


class Survey:
    def __init__(self, neighbours: list[list[int]]) -> None:
        self.neighbours = neighbours
        self.order = [0] * len(neighbours)
        self.low = [0] * len(neighbours)
        self.visited = 0
        self.bridges: list[tuple[int, int, int]] = []
        self.hubs: set[int] = set()

    def visit(self, village: int, parent: int | None) -> int:
        self.visited += 1
        self.order[village] = self.visited
        self.low[village] = self.visited
        size = 1
        branches = 0
        for other in self.neighbours[village]:
            if self.order[other] == 0:
                behind = self.visit(other, village)
                size += behind
                branches += 1
                self.low[village] = min(self.low[village], self.low[other])
                if self.low[other] > self.order[village]:
                    self.bridges.append((behind, village, other))
                if parent is not None and self.low[other] >= self.order[village]:
                    self.hubs.add(village)
            elif other != parent:
                self.low[village] = min(self.low[village], self.order[other])
        if parent is None and branches > 1:
            self.hubs.add(village)
        return size


def main(counties: int) -> None:
    bridges = hubs = 0
    worst = (0, 0, 0)
    for _ in range(counties):
        survey = Survey(build_roads(900))
        survey.visit(0, None)
        bridges += len(survey.bridges)
        hubs += len(survey.hubs)
        worst = max(worst, max(survey.bridges))
    print("要道", bridges)
    print("要地", hubs)
    print(f"最险的路：{worst[1]}村到{worst[2]}村，隔开{worst[0]}个村")


main(340)
