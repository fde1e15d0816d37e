# A small interpreter: assemble a stack machine's program, which adds up greatest common divisors.
SOURCE = """
    标 外层; 取 n; 零跳 结束; 取 n; 存 a; 数 360360; 存 b
    标 内层; 取 b; 零跳 累加; 取 a; 取 b; 余; 取 b; 存 a; 存 b; 跳 内层
    标 累加; 取 和; 取 a; 加; 存 和; 取 n; 数 -1; 加; 存 n; 跳 外层
    标 结束
"""


def assemble(source: str) -> tuple[list[list[str]], dict[str, int]]:
    code: list[list[str]] = []
    labels = {}
    for line in source.strip().replace("\n", ";").split(";"):
        words = line.split()
        if words[0] == "标":
            labels[words[1]] = len(code)
        else:
            code.append([words[0], words[-1]])
    return code, labels


def run(code: list[list[str]], labels: dict[str, int], variables: dict[str, int]) -> int:
    stack = []
    at = 0
    while at < len(code):
        op, operand = code[at]
        at += 1
        match op:
            case "数":
                stack.append(int(operand))
            case "取":
                stack.append(variables[operand])
            case "存":
                variables[operand] = stack.pop()
            case "加":
                stack.append(stack.pop() + stack.pop())
            case "余":
                divisor = stack.pop()
                stack[-1] %= divisor
            case "跳":
                at = labels[operand]
            case "零跳":
                if stack.pop() == 0:
                    at = labels[operand]
    return variables["和"]


def main(limit: int) -> None:
    code, labels = assemble(SOURCE)
    print(len(code), run(code, labels, {"n": limit, "和": 0}))


main(56000)
