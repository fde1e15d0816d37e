# Holds a million integers.
items = [n * 7 + 1000 for n in range(1000000)]
print(len(items), items[-1])
