# Parsing: tokenise arithmetic, build a tree by recursive descent, and evaluate it.
def make_formula(depth: int, seed: int) -> str:
    if depth == 0:
        return str(seed % 997)
    left = make_formula(depth - 1, seed * 48271 % 2147483647)
    right = make_formula(depth - 1, seed * 16807 % 2147483647)
    formula = left + " " + "+-*"[seed % 3] + " " + right
    return f"({formula})" if seed % 5 < 2 else formula


def tokenise(formula: str) -> list[str]:
    tokens = []
    i = 0
    while i < len(formula):
        start = i
        i += 1
        if formula[start].isdigit():
            while i < len(formula) and formula[i].isdigit():
                i += 1
        if formula[start] != " ":
            tokens.append(formula[start:i])
    tokens.append("")
    return tokens


class Number:
    def __init__(self, number: int) -> None:
        self.number = number

    def evaluate(self) -> int:
        return self.number


class Operation:
    def __init__(self, sign: str, left: "Tree", right: "Tree") -> None:
        self.sign = sign
        self.left = left
        self.right = right

    def evaluate(self) -> int:
        left = self.left.evaluate()
        right = self.right.evaluate()
        if self.sign == "+":
            return left + right
        elif self.sign == "-":
            return left - right
        return left * right % 10007


Tree = Number | Operation


class Parser:
    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens
        self.position = 0

    def take(self) -> str:
        self.position += 1
        return self.tokens[self.position - 1]

    def terms(self) -> Tree:
        tree = self.product()
        while self.tokens[self.position] in ["+", "-"]:
            tree = Operation(self.take(), tree, self.product())
        return tree

    def product(self) -> Tree:
        tree = self.factor()
        while self.tokens[self.position] == "*":
            tree = Operation(self.take(), tree, self.factor())
        return tree

    def factor(self) -> Tree:
        token = self.take()
        if token != "(":
            return Number(int(token))
        tree = self.terms()
        self.take()
        return tree


def main(count: int) -> None:
    token_count = check = 0
    for n in range(count):
        tokens = tokenise(make_formula(6, n + 1))
        token_count += len(tokens)
        check = (check * 31 + Parser(tokens).terms().evaluate()) % 1000003
    print("词数", token_count)
    print("校验", check)


main(5500)
