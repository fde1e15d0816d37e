# Holds a million short texts.
令 各项 = [`学号{号}` 遍历 号 在 范围(1000000)]
打印(长度(各项), 各项[-1])
