# Reads a CSV file, totals it by city, and writes two of its columns out.
导入 文件
导入 系统
导入 表格

令 各行 = 表格.读字典表格(系统.参数()[0])
令 合计 = {}
遍历 行 在 各行：
    合计[行["城市"]] = 合计.获取(行["城市"], 0) + 整数(行["金额"])
表格.写表格("totals.tmp", [[行["单号"], 行["备注"]] 遍历 行 在 各行])
打印(合计, 文件.文件大小("totals.tmp"))
