# Indexes a text of mixed widths at scattered places; the argument is its length.
import sys


def main(length: int) -> None:
    text = "春江花月夜，abc。" * (length // 10)
    check = 0
    for i in range(length):
        check += ord(text[i * 7919 % length])
    print(check)


main(int(sys.argv[1]))
