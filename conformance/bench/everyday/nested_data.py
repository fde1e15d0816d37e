# Parsing: read JSON-like text into lists and dicts, a character at a time, and walk the result.
class Reader:
    def __init__(self, source: str) -> None:
        self.source = source
        self.at = 0

    def peek(self) -> str:
        while self.source[self.at] in " ,:":
            self.at += 1
        return self.source[self.at]

    def read(self) -> object:
        ch = self.peek()
        start = self.at
        self.at += 1
        if ch == "[":
            items = []
            while self.peek() != "]":
                items.append(self.read())
            self.at += 1
            return items
        if ch == "{":
            entries = {}
            while self.peek() != "}":
                key = self.read()
                entries[key] = self.read()
            self.at += 1
            return entries
        if ch == "'":
            while self.source[self.at] != "'":
                self.at += 1
            self.at += 1
            return self.source[start + 1:self.at - 1]
        while "0" <= self.source[self.at] <= "9":
            self.at += 1
        return int(self.source[start:self.at])


def department(depth: int, n: int) -> dict[str, object]:
    below = [department(depth - 1, n * 3 + i) for i in range(3 if depth > 0 else 0)]
    return {"名称": f"第{n}组", "预算": [n * 17 % 1000, n % 89], "下属": below}


def total(value: object) -> int:
    if isinstance(value, dict):
        return total(list(value.values()))
    if isinstance(value, list):
        return sum([total(item) for item in value])
    return value if isinstance(value, int) else 0


def main(count: int) -> None:
    length, budget = 0, 0
    for n in range(count):
        source = str(department(5, n))
        length += len(source)
        budget += total(Reader(source).read())
    print(length, budget)


main(240)
