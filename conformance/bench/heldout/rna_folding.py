# Folds RNA strands into the shape with the most hydrogen bonds and draws it in brackets.
BONDS = {"A": {"U": 2}, "C": {"G": 3}, "G": {"C": 3, "U": 1}, "U": {"A": 2, "G": 1}}
MIN_LOOP = 3
seed = 1978


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


def fill(strand: str) -> list[list[int]]:
    n = len(strand)
    table = [[0] * (n + 1) for _ in range(n + 1)]
    for span in range(MIN_LOOP + 1, n):
        for left in range(n - span):
            right = left + span
            partners = BONDS[strand[left]]
            best = table[left + 1][right]
            for mid in range(left + MIN_LOOP + 1, right + 1):
                if strand[mid] in partners:
                    score = partners[strand[mid]] + table[left + 1][mid - 1] + table[mid + 1][right]
                    if score > best:
                        best = score
            table[left][right] = best
    return table


def draw(strand: str, table: list[list[int]]) -> str:
    picture = ["."] * len(strand)
    todo = [(0, len(strand) - 1)]
    while todo:
        left, right = todo.pop()
        if left >= right:
            continue
        if table[left][right] == table[left + 1][right]:
            todo.append((left + 1, right))
            continue
        for mid in range(left + MIN_LOOP + 1, right + 1):
            bonds = BONDS[strand[left]].get(strand[mid], 0)
            if bonds > 0 and table[left][right] == bonds + table[left + 1][mid - 1] + table[mid + 1][right]:
                picture[left] = "("
                picture[mid] = ")"
                todo.append((left + 1, mid - 1))
                todo.append((mid + 1, right))
                break
    return "".join(picture)


def main(count: int) -> None:
    results = []
    for _ in range(count):
        strand = "".join(["ACGU"[random(4)] for _ in range(60 + random(40))])
        table = fill(strand)
        results.append((table[0][len(strand) - 1], strand, draw(strand, table)))
    print("氢键", sum(item[0] for item in results))
    print("碱基对", sum(item[2].count("(") for item in results))
    bonds, steadiest, shape = max(results)
    print("最稳", bonds, steadiest)
    print(shape)


main(85)
