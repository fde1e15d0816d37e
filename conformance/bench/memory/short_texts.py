# Holds a million short texts.
items = [f"学号{n}" for n in range(1000000)]
print(len(items), items[-1])
