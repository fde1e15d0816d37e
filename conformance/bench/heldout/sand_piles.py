# Drops grains of sand on a table one by one and measures the avalanches they set off.
SIDE = 30
DIRECTIONS = [(-1, 0), (1, 0), (0, -1), (0, 1)]
seed = 1987


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


def drop(table: list[list[int]], row: int, col: int) -> tuple[int, int]:
    table[row][col] += 1
    unstable = []
    if table[row][col] == 4:
        unstable.append((row, col))
    topples = fallen = 0
    while unstable:
        row, col = unstable.pop()
        table[row][col] -= 4
        if table[row][col] >= 4:
            unstable.append((row, col))
        topples += 1
        for dr, dc in DIRECTIONS:
            r = row + dr
            c = col + dc
            if 0 <= r < SIDE and 0 <= c < SIDE:
                table[r][c] += 1
                if table[r][c] == 4:
                    unstable.append((r, c))
            else:
                fallen += 1
    return topples, fallen


def grade(topples: int) -> str:
    if topples == 0:
        return "平静"
    elif topples < 10:
        return "小崩"
    elif topples < 200:
        return "中崩"
    return "大崩"


table = [[0] * SIDE for _ in range(SIDE)]
grades = {"平静": 0, "小崩": 0, "中崩": 0, "大崩": 0}
total_fallen = largest = 0
for _ in range(26000):
    topples, fallen = drop(table, random(SIDE), random(SIDE))
    grades[grade(topples)] += 1
    total_fallen += fallen
    largest = max(largest, topples)
print(grades)
print("最大一次", largest)
print("掉落", total_fallen, "留下", sum(sum(row) for row in table))
