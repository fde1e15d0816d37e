# Recurses 500 times to the depth that the argument gives.
导入 系统

函数 累加(n)：
    如果 n == 0：
        返回 0
    返回 n + 累加(n - 1)

令 深度 = 整数(系统.参数()[0])
打印(总和([累加(深度) 遍历 _ 在 范围(500)]))
