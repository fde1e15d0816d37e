# Breadth-first search on a grid: the distance to every open cell of a random maze.
DIRECTIONS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def make_maze(side: int, seed: int) -> list[list[str]]:
    maze = []
    for _ in range(side):
        row = []
        for _ in range(side):
            seed = seed * 48271 % 2147483647
            row.append("#" if seed % 100 < 28 else ".")
        maze.append(row)
    return maze


def search(maze: list[list[str]]) -> tuple[int, int]:
    side = len(maze)
    distance = [[-1] * side for _ in range(side)]
    centre = side // 2
    distance[centre][centre] = 0
    queue = [(centre, centre)]
    head = 0
    while head < len(queue):
        row, col = queue[head]
        head += 1
        for down, across in DIRECTIONS:
            r = row + down
            c = col + across
            if 0 <= r < side and 0 <= c < side:
                if maze[r][c] != "#" and distance[r][c] < 0:
                    distance[r][c] = distance[row][col] + 1
                    queue.append((r, c))
    return len(queue), max([max(line) for line in distance])


def main(count: int) -> None:
    reached_sum = farthest_sum = 0
    for n in range(count):
        reached, farthest = search(make_maze(200, n + 3))
        reached_sum += reached
        farthest_sum += farthest
    print("可达", reached_sum)
    print("最远", farthest_sum)


main(28)
