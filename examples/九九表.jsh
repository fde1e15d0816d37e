# The multiplication table: a loop inside a loop.
遍历 行 在 范围(1, 10)：
    令 这一行 = ""
    遍历 列 在 范围(1, 行 + 1)：
        这一行 += `{列}×{行}={列 * 行:<3}`
    打印(这一行.去空白())
