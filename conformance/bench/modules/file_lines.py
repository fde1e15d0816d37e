# Reads a file's lines, writes most of them out, and reads those back one at a time.
import sys

with open(sys.argv[1], encoding="utf-8") as file:
    lines = file.read().splitlines()
with open("lines.tmp", "w", encoding="utf-8") as file:
    file.writelines([line + "\n" for line in lines if "北京" not in line])
length = 0
with open("lines.tmp", encoding="utf-8") as file:
    for line in file:
        length += len(line)
print(len(lines), length)
