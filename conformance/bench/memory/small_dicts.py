# Holds a million dicts of three entries.
items = [{"编号": n, "年级": n % 6, "分数": n % 101} for n in range(1000000)]
print(len(items), items[-1])
