# Computes for some seconds while it holds some lists; the arguments say how many of each.
# The benchmarks find its lines by the comments at their ends.
导入 时间
导入 系统

函数 折叠(和)：
    遍历 i 在 范围(100000)：
        和 = (和 * 31 + i) % 1000003
    返回 和

令 秒数, 个数 = 系统.参数().映射(整数)
令 数据 = [[号] 遍历 号 在 范围(个数)]
令 截止 = 时间.高精度时间() + 秒数  # early
令 和 = 0
当 时间.高精度时间() < 截止：
    和 = 折叠(和)
打印("完")  # last
