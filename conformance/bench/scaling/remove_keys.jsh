# Removes a dict's keys from the front; the argument is their number.
导入 系统

函数 主程序(个数)：
    令 表 = {号: 号 % 7 遍历 号 在 范围(个数)}
    令 合计 = 0
    遍历 号 在 范围(个数)：
        合计 += 表.弹出(号)
    打印(合计, 长度(表))

主程序(整数(系统.参数()[0]))
