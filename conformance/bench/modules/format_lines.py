# Lays out each line of a log again, with padding, decimals and digit groups.
import sys

with open(sys.argv[1], encoding="utf-8") as file:
    lines = file.read().splitlines()
report = []
for line in lines:
    number, city, amount, _ = line.split()
    cents = int(amount[3:])
    report.append("{} {:<8} {:>10.2f} {:,}".format(number[3:].zfill(12), city, cents / 100, cents))
print(len("\n".join(report)), report[-1])
