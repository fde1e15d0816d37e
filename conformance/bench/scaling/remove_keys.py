# Removes a dict's keys from the front; the argument is their number.
import sys


def main(count: int) -> None:
    table = {n: n % 7 for n in range(count)}
    total = 0
    for n in range(count):
        total += table.pop(n)
    print(total, len(table))


main(int(sys.argv[1]))
