# Parsing: count the atoms in chemical formulas with nested brackets, and work out their masses.
MASSES = {"H": 1.008, "C": 12.011, "N": 14.007, "O": 15.999, "Na": 22.99, "Mg": 24.305, "S": 32.06, "Cl": 35.45, "Fe": 55.845}
ELEMENTS = list(MASSES) + ["H", "O", "C"]
seed = 1869


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


def make_formula(depth: int) -> str:
    formula = ""
    for _ in range(random(3) + 2):
        if depth > 0 and random(4) == 0:
            formula += "(" + make_formula(depth - 1) + ")"
        elif random(200) == 0:
            formula += "Xx"
        else:
            formula += ELEMENTS[random(len(ELEMENTS))]
        if random(3) > 0:
            formula += str(random(11) + 2)
    return formula


class Parser:
    def __init__(self, formula: str) -> None:
        self.formula = formula
        self.position = 0

    def peek(self) -> str:
        return self.formula[self.position] if self.position < len(self.formula) else ""

    def take(self) -> str:
        self.position += 1
        return self.formula[self.position - 1]

    def read_count(self) -> int:
        digits = ""
        while self.peek().isdigit():
            digits += self.take()
        return int(digits) if digits else 1

    def read_group(self) -> dict[str, int]:
        atoms: dict[str, int] = {}
        while self.peek() not in ["", ")"]:
            symbol = self.take()
            if symbol == "(":
                part = self.read_group()
                self.take()
            else:
                if "a" <= self.peek() <= "z":
                    symbol += self.take()
                if symbol not in MASSES:
                    raise ValueError(f"不认识的元素 {symbol}")
                part = {symbol: 1}
            times = self.read_count()
            for element in part:
                atoms[element] = atoms.get(element, 0) + part[element] * times
        return atoms


def main(count: int) -> None:
    total_mass = 0.0
    organic = 0
    mistakes = 0
    for _ in range(count):
        try:
            atoms = Parser(make_formula(3)).read_group()
        except ValueError:
            mistakes += 1
            continue
        for element in atoms:
            total_mass += MASSES[element] * atoms[element]
        if "C" in atoms and "H" in atoms:
            organic += 1
    print("总质量", int(total_mass), "有机", organic, "写错", mistakes)
    print(Parser("Fe(C5H5)2").read_group())


main(36000)
