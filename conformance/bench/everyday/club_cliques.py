# Maximal cliques (Bron-Kerbosch with a pivot): groups in which everybody knows everybody.
seed = 2207


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


def make_relations(count: int, percent: int) -> dict[str, set[str]]:
    names = [f"会员{n}" for n in range(count)]
    knows: dict[str, set[str]] = {name: set() for name in names}
    for at, a in enumerate(names):
        for b in names[at + 1:]:
            if random(100) < percent:
                knows[a].add(b)
                knows[b].add(a)
    return knows


def find(knows: dict[str, set[str]], chosen: list[str], candidates: set[str], excluded: set[str], found: list[list[str]]) -> None:
    if len(candidates) == 0:
        if len(excluded) == 0:
            found.append(chosen)
        return
    pivot = ""
    most = -1
    for name in candidates | excluded:
        count = len(candidates & knows[name])
        if count > most:
            pivot, most = name, count
    for name in candidates - knows[pivot]:
        find(knows, chosen + [name], candidates & knows[name], excluded & knows[name], found)
        candidates.remove(name)
        excluded.add(name)


def main(count: int) -> None:
    knows = make_relations(count, 30)
    cliques: list[list[str]] = []
    find(knows, [], set(knows), set(), cliques)
    sizes: dict[int, int] = {}
    seen: dict[str, int] = {}
    for clique in cliques:
        sizes[len(clique)] = sizes.get(len(clique), 0) + 1
        for name in clique:
            seen[name] = seen.get(name, 0) + 1
    for size in sorted(sizes, key=lambda n: -n):
        print(f"{size}人的圈子：{sizes[size]}个")
    print("最活跃", "、".join(sorted(seen, key=lambda name: (-seen[name], name))[:5]))


main(260)
