# One hot function. The benchmarks find its lines by the comments at their ends.
导入 系统

令 模数 = 1000003

函数 折叠(轮数)：
    令 和 = 0
    遍历 i 在 范围(轮数)：  # loop
        和 = (和 * 31 + i) % 模数  # hot
        如果 和 < 0：
            打印("不会走到这里")  # unreached
    返回 和

打印("校验", 折叠(整数(系统.参数()[0])))
