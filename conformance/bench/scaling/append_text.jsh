# Appends to one text as many times as the argument says.
导入 系统

函数 主程序(次数)：
    令 文 = ""
    循环 次数 次：
        文 = 文 + "字"
    打印(长度(文))

主程序(整数(系统.参数()[0]))
