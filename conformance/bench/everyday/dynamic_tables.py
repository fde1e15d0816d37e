# Dynamic programming: the edit distance between two texts, and a knapsack.
def make_sentence(length: int, seed: int) -> str:
    sentence = ""
    for _ in range(length):
        seed = seed * 48271 % 2147483647
        sentence += "天地玄黄宇宙洪荒"[seed % 8]
    return sentence


def edit_distance(a: str, b: str) -> int:
    table = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i in range(len(a) + 1):
        table[i][0] = i
    for j in range(len(b) + 1):
        table[0][j] = j
    for i in range(1, len(a) + 1):
        for j in range(1, len(b) + 1):
            if a[i - 1] == b[j - 1]:
                table[i][j] = table[i - 1][j - 1]
            else:
                table[i][j] = 1 + min(table[i - 1][j], table[i][j - 1], table[i - 1][j - 1])
    return table[-1][-1]


def knapsack(items: list[tuple[int, int]], capacity: int) -> int:
    best = [0] * (capacity + 1)
    for weight, worth in items:
        for room in range(capacity, weight - 1, -1):
            best[room] = max(best[room], best[room - weight] + worth)
    return best[capacity]


def main(rounds: int) -> None:
    distance_sum = worth_sum = 0
    for r in range(rounds):
        distance_sum += edit_distance(make_sentence(300, r + 1), make_sentence(320, r + 77))
        worth_sum += knapsack([(n * 37 % 61 + 5, (n + r) * 53 % 97 + 1) for n in range(100)], 1500)
    print("距离", distance_sum)
    print("价值", worth_sum)


main(24)
