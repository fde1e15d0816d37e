# Union-find: Kruskal's algorithm picks the cheapest cables that join a set of villages.
class DisjointSets:
    def __init__(self, count: int) -> None:
        self.parent = list(range(count))
        self.size = [1] * count

    def find(self, node: int) -> int:
        while self.parent[node] != node:
            self.parent[node] = self.parent[self.parent[node]]
            node = self.parent[node]
        return node

    def union(self, a: int, b: int) -> bool:
        a, b = self.find(a), self.find(b)
        if a == b:
            return False
        if self.size[a] < self.size[b]:
            a, b = b, a
        self.parent[b] = a
        self.size[a] += self.size[b]
        return True


def survey(count: int, seed: int) -> list[list[int]]:
    cables = []
    for _ in range(count * 4):
        seed = seed * 48271 % 2147483647
        cables.append([seed % 997, seed // 7 % count, seed // 40009 % count])
    return cables


def main(count: int) -> None:
    for county in range(1, 9):
        cables = survey(count, county)
        cables.sort()
        villages = DisjointSets(count)
        cost, laid = 0, 0
        for price, start, end in cables:
            if villages.union(start, end):
                cost += price
                laid += 1
        print(county, cost, laid, max(villages.size))


main(6000)
