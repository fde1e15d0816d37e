# Prints as many lines as the argument says.
导入 系统

遍历 号 在 范围(整数(系统.参数()[0]))：
    打印("第", 号, "行")
