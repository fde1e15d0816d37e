# Sorts a log's lines as texts, then by a compound key, and its amounts as numbers.
import sys

with open(sys.argv[1], encoding="utf-8") as file:
    lines = file.read().splitlines()
lines.sort()
orders = [line.split() for line in lines]
by_city = sorted(orders, key=lambda order: (order[1], order[2]))
amounts = [int(order[2][3:]) for order in orders]
amounts.sort()
print(lines[0], by_city[0], amounts[len(amounts) // 2])
