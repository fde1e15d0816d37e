# List indexing and swaps: shuffle, follow the permutation's cycles, then comb sort.
def shuffle(items: list[int], seed: int) -> int:
    for i in range(len(items) - 1, 0, -1):
        seed = seed * 48271 % 2147483647
        j = seed % (i + 1)
        items[i], items[j] = items[j], items[i]
    return seed


def count_cycles(items: list[int]) -> int:
    seen = [False] * len(items)
    cycles = 0
    for start in range(len(items)):
        if not seen[start]:
            cycles += 1
            i = start
            while not seen[i]:
                seen[i] = True
                i = items[i]
    return cycles


def comb_sort(items: list[int]) -> int:
    n = gap = len(items)
    swaps = 0
    moved = True
    while gap > 1 or moved:
        gap = max(1, gap * 10 // 13)
        moved = False
        for i in range(n - gap):
            j = i + gap
            if items[i] > items[j]:
                items[i], items[j] = items[j], items[i]
                swaps += 1
                moved = True
    return swaps


def main(rounds: int) -> None:
    items = list(range(5000))
    seed = 7
    cycles = swaps = check = 0
    for _ in range(rounds):
        seed = shuffle(items, seed)
        cycles += count_cycles(items)
        check = (check * 31 + items[1234]) % 1000003
        swaps += comb_sort(items)
        check = (check * 31 + items[4321]) % 1000003
    print("环数", cycles)
    print("交换", swaps)
    print("校验", check)


main(61)
