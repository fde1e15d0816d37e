# Graphs: the most water a network of pipes can carry, by shortest augmenting paths.
seed = 1956


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


class Pipe:
    def __init__(self, end: int, spare: int) -> None:
        self.end = end
        self.spare = spare
        self.back: Pipe = self


class Network:
    def __init__(self, nodes: int) -> None:
        self.outlets: list[list[Pipe]] = [[] for _ in range(nodes)]

    def connect(self, start: int, end: int, capacity: int) -> None:
        forth = Pipe(end, capacity)
        back = Pipe(start, 0)
        forth.back = back
        back.back = forth
        self.outlets[start].append(forth)
        self.outlets[end].append(back)

    def find_path(self, source: int, sink: int) -> list[Pipe]:
        came_by: dict[int, Pipe | None] = {source: None}
        queue = [source]
        while queue and sink not in came_by:
            for pipe in self.outlets[queue.pop(0)]:
                if pipe.spare > 0 and pipe.end not in came_by:
                    came_by[pipe.end] = pipe
                    queue.append(pipe.end)
        path = []
        previous = came_by.get(sink)
        while previous is not None:
            path.append(previous)
            previous = came_by[previous.back.end]
        return path

    def max_flow(self, source: int, sink: int) -> int:
        flow = 0
        while True:
            path = self.find_path(source, sink)
            if not path:
                return flow
            narrowest = min([pipe.spare for pipe in path])
            for pipe in path:
                pipe.spare -= narrowest
                pipe.back.spare += narrowest
            flow += narrowest


def trial(layers: int, width: int) -> int:
    source, sink = layers * width, layers * width + 1
    network = Network(sink + 1)
    for i in range(width):
        network.connect(source, i, random(80) + 20)
        network.connect(source - 1 - i, sink, random(80) + 20)
    for node in range(source - width):
        for _ in range(4):
            network.connect(node, (node // width + 1) * width + random(width), random(40) + 1)
    return network.max_flow(source, sink)


results = [trial(12, 30) for _ in range(10)]
print(results[:5], sum(results))
