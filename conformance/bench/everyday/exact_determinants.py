# Exact determinants of integer matrices by fraction-free (Bareiss) elimination.
seed = 11113


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


def make_matrix(order: int) -> list[list[int]]:
    return [[random(2001) - 1000 for _ in range(order)] for _ in range(order)]


def determinant(original: list[list[int]]) -> int:
    matrix = [row[:] for row in original]
    order = len(matrix)
    sign = 1
    last_pivot = 1
    for step in range(order - 1):
        if matrix[step][step] == 0:
            usable = [n for n in range(step + 1, order) if matrix[n][step] != 0]
            if not usable:
                return 0
            matrix[step], matrix[usable[0]] = matrix[usable[0]], matrix[step]
            sign = -sign
        pivot_row = matrix[step]
        pivot = pivot_row[step]
        for row in matrix[step + 1:]:
            for column in range(step + 1, order):
                row[column] = (row[column] * pivot - row[step] * pivot_row[column]) // last_pivot
        last_pivot = pivot
    return sign * matrix[-1][-1]


def main(highest: int) -> None:
    for order in range(20, highest + 1, 10):
        matrix = make_matrix(order)
        value = determinant(matrix)
        transposed = [[row[column] for row in matrix] for column in range(order)]
        assert determinant(transposed) == value, "转置后行列式变了"
        digits = str(value)
        print(f"{order}阶：{digits[:12]}…{digits[-12:]}，长{len(digits)}")


main(80)
