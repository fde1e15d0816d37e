# Finds the amounts in a log with one pattern, and hides its order numbers with another.
import re
import sys

with open(sys.argv[1], encoding="utf-8") as file:
    log = file.read()
found = re.findall(r"城市=(\w+) 金额=(\d+)", log)
hidden = re.sub(r"单号=\d+", "单号=*", log)
print(len(found), found[-1][0], found[-1][1], len(hidden))
