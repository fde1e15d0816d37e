# Reads a JSON list of orders, and encodes it again.
import json
import sys

with open(sys.argv[1], encoding="utf-8") as file:
    orders = json.load(file)
text = json.dumps(orders, ensure_ascii=False)
print(len(orders), len(text), text[-60:])
