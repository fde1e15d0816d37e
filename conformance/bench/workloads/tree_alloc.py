# Allocation of many small objects: persistent search trees, copied along each insertion path.
class Node:
    __slots__ = ("key", "left", "right")

    def __init__(self, key: int, left: "Node | None", right: "Node | None") -> None:
        self.key = key
        self.left = left
        self.right = right


def insert(tree: Node | None, key: int) -> Node:
    if tree is None:
        return Node(key, None, None)
    if key < tree.key:
        return Node(tree.key, insert(tree.left, key), tree.right)
    return Node(tree.key, tree.left, insert(tree.right, key))


def mirror(tree: Node | None) -> Node | None:
    if tree is None:
        return None
    return Node(tree.key, mirror(tree.right), mirror(tree.left))


def weigh(tree: Node | None, depth: int) -> int:
    if tree is None:
        return 0
    return tree.key % 100 * depth + weigh(tree.left, depth + 1) + weigh(tree.right, depth + 2)


def main(rounds: int) -> None:
    seed = 99
    archive = []
    for _ in range(rounds):
        tree = None
        for i in range(1, 4001):
            seed = seed * 48271 % 2147483647
            tree = insert(tree, seed % 1000000)
            if i % 2000 == 0:
                archive.append(mirror(tree))
    check = 0
    for old in archive:
        check = (check * 31 + weigh(old, 1)) % 1000000007
    print("存档", len(archive))
    print("校验", check)


main(38)
