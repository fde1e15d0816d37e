# Indexes a text of mixed widths at scattered places; the argument is its length.
导入 系统

函数 主程序(字数)：
    令 文 = "春江花月夜，abc。" * (字数 // 10)
    令 校验 = 0
    遍历 位 在 范围(字数)：
        校验 += 序数(文[位 * 7919 % 字数])
    打印(校验)

主程序(整数(系统.参数()[0]))
