# Backtracking: count the ways to place n queens, checking each against those above it.
def safe(placed: list[int], col: int) -> bool:
    row = len(placed)
    for r, c in enumerate(placed):
        if c == col or c - r == col - row or c + r == col + row:
            return False
    return True


def place(side: int, placed: list[int], solutions: list[list[int]]) -> None:
    if len(placed) == side:
        solutions.append(placed[:])
        return
    for col in range(side):
        if safe(placed, col):
            placed.append(col)
            place(side, placed, solutions)
            placed.pop()


def main(rounds: int) -> None:
    for side in range(6, 10):
        solutions: list[list[int]] = []
        for _ in range(rounds):
            place(side, [], solutions)
        print(side, len(solutions) // rounds, solutions[0])


main(21)
