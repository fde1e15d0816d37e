# Floats in nested lists: square a matrix again and again, rescaling its rows each time.
import math


def multiply(a: list[list[float]], b: list[list[float]]) -> list[list[float]]:
    n = len(a)
    product = [[0.0] * n for _ in range(n)]
    for i in range(n):
        for j in range(n):
            total = 0.0
            for k in range(n):
                total += a[i][k] * b[k][j]
            product[i][j] = total
    return product


def normalise(row: list[float]) -> list[float]:
    squares = 0.0
    for x in row:
        squares += x * x
    length = math.sqrt(squares)
    return [x / length for x in row]


def main(rounds: int) -> None:
    n = 80
    matrix = [[(i * i * 7 + j * j * j + i * j) % 101 / 100 - 0.3 for j in range(n)] for i in range(n)]
    trace_sum = 0.0
    for _ in range(rounds):
        matrix = list(map(normalise, multiply(matrix, matrix)))
        for i in range(n):
            trace_sum += matrix[i][i]
    print("迹", int(trace_sum * 1000000))


main(24)
