# Topological sort: order named tasks by what they need, and find when each can be finished.
def list_tasks(count: int, seed: int) -> dict[str, list[str]]:
    before = {}
    for n in range(count):
        needs = []
        for _ in range(min(n, 4)):
            seed = seed * 48271 % 2147483647
            needs.append(f"任务{seed % n}")
        before[f"任务{n}"] = needs
    return before


def arrange(before: dict[str, list[str]]) -> list[str]:
    after: dict[str, list[str]] = {name: [] for name in before}
    waiting = {name: len(before[name]) for name in before}
    for name in before:
        for earlier in before[name]:
            after[earlier].append(name)
    ready = [name for name in before if waiting[name] == 0]
    order = []
    while ready:
        name = ready.pop()
        order.append(name)
        for later in after[name]:
            waiting[later] -= 1
            if waiting[later] == 0:
                ready.append(later)
    return order


def main(count: int) -> None:
    for project in range(1, 16):
        before = list_tasks(count, project)
        order = arrange(before)
        finish: dict[str, int] = {}
        for name in order:
            finish[name] = len(name) + max([0] + [finish[earlier] for earlier in before[name]])
        print(project, order[-1], max(list(finish.values())))


main(7500)
