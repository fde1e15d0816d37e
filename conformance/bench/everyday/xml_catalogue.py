# A small XML reader: tags, attributes and entities into a tree, then a walk over the tree.
seed = 5501


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


GENRES = ["小说", "历史", "科普", "诗歌", "R&amp;D"]
WORDS = ["长安", "星空", "河流", "Go", "往事", "&lt;上&gt;", "简史", "远方"]


class Node:
    def __init__(self, tag: str) -> None:
        self.tag = tag
        self.attributes: dict[str, str] = {}
        self.children: list[Node] = []
        self.text = ""


def make_document(books: int) -> str:
    lines = ["<书目>"]
    for n in range(books):
        lines.append(f'  <书 id="{n}" 门类="{GENRES[random(5)]}">')
        lines.append(f"    <书名>{WORDS[random(8)]}{WORDS[random(8)]}</书名>")
        lines.append(f'    <库存 数量="{random(50)}" 单价="{10 + random(90)}"/>')
        lines.append("  </书>" if random(1000) > 0 else "  </本>")
    lines.append("</书目>")
    return "\n".join(lines)


def unescape(text: str) -> str:
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


class Reader:
    def __init__(self, source: str) -> None:
        self.source = source
        self.at = 0

    def until(self, stops: str) -> str:
        start = self.at
        while self.source[self.at] not in stops:
            self.at += 1
        return self.source[start:self.at]

    def eat(self, token: str) -> bool:
        if self.source[self.at:self.at + len(token)] != token:
            return False
        self.at += len(token)
        return True

    def expect(self, token: str) -> None:
        if not self.eat(token):
            raise ValueError(f"位置{self.at}缺少{token}")

    def element(self) -> Node:
        self.expect("<")
        node = Node(self.until(" />"))
        while self.eat(" "):
            name = self.until("=")
            self.expect('="')
            node.attributes[name] = unescape(self.until('"'))
            self.expect('"')
        if self.eat("/>"):
            return node
        self.expect(">")
        while True:
            node.text += unescape(self.until("<").strip())
            if self.eat("</"):
                self.expect(node.tag + ">")
                return node
            node.children.append(self.element())


def main(documents: int) -> None:
    worth: dict[str, int] = {}
    chars = 0
    errors = []
    for _ in range(documents):
        try:
            root = Reader(make_document(100)).element()
        except ValueError as error:
            errors.append(str(error))
            continue
        for book in root.children:
            title, stock = book.children
            genre = book.attributes["门类"]
            chars += len(title.text)
            worth[genre] = worth.get(genre, 0) + int(stock.attributes["数量"]) * int(stock.attributes["单价"])
    for genre in worth:
        print(genre, worth[genre])
    print(chars, len(errors), errors[-1])


main(450)
