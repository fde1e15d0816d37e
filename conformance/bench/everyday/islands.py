# Depth-first search: count and measure the islands on a chart by recursive flood fill.
def draw_chart(size: int, seed: int) -> list[list[str]]:
    chart = []
    for _ in range(size):
        line = []
        for _ in range(size):
            seed = seed * 48271 % 2147483647
            line.append("#" if seed % 100 < 45 else ".")
        chart.append(line)
    return chart


def flood(chart: list[list[str]], row: int, column: int) -> int:
    if row < 0 or row >= len(chart) or column < 0 or column >= len(chart[0]):
        return 0
    if chart[row][column] != "#":
        return 0
    chart[row][column] = "~"
    area = 1
    for down, right in [[0, 1], [1, 0], [0, -1], [-1, 0]]:
        area += flood(chart, row + down, column + right)
    return area


def main(size: int) -> None:
    for sea in range(1, 7):
        chart = draw_chart(size, sea)
        islands = []
        for row in range(size):
            for column in range(size):
                if chart[row][column] == "#":
                    islands.append(flood(chart, row, column))
        print(sea, len(islands), max(islands), islands.count(1))


main(440)
