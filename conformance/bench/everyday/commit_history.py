# Statistics from a version-control log: lines changed by author, and files that change together.
seed = 9901


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


AUTHORS = ["张伟", "李娜", "Alice", "王强", "陈静", "Bob"]
FOLDERS = ["src/core", "src/ui", "docs", "tests", "tools"]
SUFFIXES = ["go", "md", "py"]


def make_log(commits: int) -> str:
    lines = []
    for _ in range(commits):
        lines.append(f"commit {random(100000000)}|{AUTHORS[random(6)]}|2024-{1 + random(12):02}-{10 + random(19)}")
        for _ in range(1 + random(5)):
            if random(20) == 0:
                lines.append(f"-\t-\tassets/图{random(30)}.png")
            else:
                lines.append(f"{random(120)}\t{random(60)}\t{FOLDERS[random(5)]}/mod{random(8)}.{SUFFIXES[random(3)]}")
        lines.append("")
    return "\n".join(lines)


def note_pairs(files: list[str], pairs: dict[str, int]) -> None:
    files.sort()
    for at, a in enumerate(files):
        for b in files[at + 1:]:
            if a != b:
                key = f"{a} + {b}"
                pairs[key] = pairs.get(key, 0) + 1


def main(commits: int) -> None:
    people: dict[str, dict[str, int]] = {}
    months: dict[str, int] = {}
    pairs: dict[str, int] = {}
    files: list[str] = []
    author, month = "", ""
    for line in make_log(commits).split("\n"):
        if line.startswith("commit "):
            columns = line.split("|")
            author, month = columns[1], columns[2][:7]
            if author not in people:
                people[author] = {"commits": 0, "added": 0, "removed": 0}
            people[author]["commits"] += 1
        elif line == "":
            note_pairs(files, pairs)
            files = []
        else:
            added, removed, path = line.split("\t")
            if added == "-":
                continue
            people[author]["added"] += int(added)
            people[author]["removed"] += int(removed)
            if not path.endswith(".md"):
                months[month] = months.get(month, 0) + 1
            files.append(path)
    for name in sorted(people, key=lambda p: -people[p]["commits"]):
        tally = people[name]
        print(f"{name}：{tally['commits']}次，+{tally['added']} -{tally['removed']}")
    print("最忙", sorted(months, key=lambda m: -months[m])[0])
    for key in sorted(pairs, key=lambda p: (-pairs[p], p))[:3]:
        print(key, pairs[key])


main(50000)
