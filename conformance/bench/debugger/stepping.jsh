# Goes round for ever, to be stepped. The arguments are the length of a list in scope and the depth.
导入 系统

函数 深入(表, 层)：
    如果 层 > 1：
        返回 深入(表, 层 - 1)
    令 轮 = 0
    当 真：
        轮 += 1  # step

令 个数, 层数 = 系统.参数().映射(整数)
深入([号 遍历 号 在 范围(个数)], 层数)
