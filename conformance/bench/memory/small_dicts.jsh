# Holds a million dicts of three entries.
令 各项 = [{"编号": 号, "年级": 号 % 6, "分数": 号 % 101} 遍历 号 在 范围(1000000)]
打印(长度(各项), 各项[-1])
