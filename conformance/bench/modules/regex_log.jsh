# Finds the amounts in a log with one pattern, and hides its order numbers with another.
导入 文件
导入 正则
导入 系统

令 日志 = 文件.读文本(系统.参数()[0])
令 各笔 = 正则.查找全部("城市=(\w+) 金额=(\d+)", 日志)
令 脱敏 = 正则.替换("单号=\d+", "单号=*", 日志)
打印(长度(各笔), 各笔[-1][0], 各笔[-1][1], 长度(脱敏))
