# Reads a CSV file, totals it by city, and writes two of its columns out.
import csv
import os
import sys

with open(sys.argv[1], encoding="utf-8-sig", newline="") as file:
    rows = list(csv.DictReader(file))
totals: dict[str, int] = {}
for row in rows:
    totals[row["城市"]] = totals.get(row["城市"], 0) + int(row["金额"])
with open("totals.tmp", "w", encoding="utf-8-sig", newline="") as file:
    csv.writer(file).writerows([[row["单号"], row["备注"]] for row in rows])
print(totals, os.path.getsize("totals.tmp"))
