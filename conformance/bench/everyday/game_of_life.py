# Simulation: Conway's Life on a board whose edges wrap round.
HEIGHT = 48
WIDTH = 64


def neighbours(board: list[list[int]], row: int, col: int) -> int:
    count = 0
    for down in [-1, 0, 1]:
        for across in [-1, 0, 1]:
            if down != 0 or across != 0:
                count += board[(row + down) % HEIGHT][(col + across) % WIDTH]
    return count


def next_generation(board: list[list[int]]) -> list[list[int]]:
    new_board = []
    for row in range(HEIGHT):
        line = []
        for col in range(WIDTH):
            count = neighbours(board, row, col)
            if count == 3 or (count == 2 and board[row][col] == 1):
                line.append(1)
            else:
                line.append(0)
        new_board.append(line)
    return new_board


def main(generations: int) -> None:
    board = [[(row * WIDTH + col) ** 3 % 1009 % 2 for col in range(WIDTH)] for row in range(HEIGHT)]
    alive = []
    for _ in range(generations):
        board = next_generation(board)
        alive.append(sum([sum(line) for line in board]))
    print("存活", alive[0], alive[-1])
    print("累计", sum(alive))


main(310)
