# Reads a file's lines, writes most of them out, and reads those back one at a time.
导入 文件
导入 系统

令 各行 = 文件.按行读(系统.参数()[0])
文件.写行("lines.tmp", [行 遍历 行 在 各行 如果 "北京" 不在 行])
令 字数 = 0
用 打开("lines.tmp") 为 源：
    遍历 行 在 源：
        字数 += 长度(行) + 1
打印(长度(各行), 字数)
