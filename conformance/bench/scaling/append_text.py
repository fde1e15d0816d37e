# Appends to one text as many times as the argument says.
import sys


def main(count: int) -> None:
    text = ""
    for _ in range(count):
        text = text + "字"
    print(len(text))


main(int(sys.argv[1]))
