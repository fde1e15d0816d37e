# Dynamic programming: compare two drafts line by line through their longest common subsequence.
def draft(count: int, seed: int) -> list[str]:
    lines = []
    for _ in range(count):
        seed = seed * 48271 % 2147483647
        lines.append("第" + str(seed % 40) + "句话")
    return lines


def compare(old: list[str], new: list[str]) -> list[str]:
    table = [[0] * (len(new) + 1) for _ in range(len(old) + 1)]
    for i in range(len(old) - 1, -1, -1):
        for j in range(len(new) - 1, -1, -1):
            if old[i] == new[j]:
                table[i][j] = table[i + 1][j + 1] + 1
            else:
                table[i][j] = max(table[i + 1][j], table[i][j + 1])
    changes = []
    i, j = 0, 0
    while i < len(old) and j < len(new):
        if old[i] == new[j]:
            i, j = i + 1, j + 1
        elif table[i + 1][j] >= table[i][j + 1]:
            changes.append("-" + old[i])
            i += 1
        else:
            changes.append("+" + new[j])
            j += 1
    return changes + ["-" + line for line in old[i:]] + ["+" + line for line in new[j:]]


def main(count: int) -> None:
    for n in range(1, 7):
        changes = compare(draft(count, n), draft(count + n, n + 100))
        print(n, len(changes), changes[:3])


main(940)
