# Places as many applicants as possible in jobs they asked for, by augmenting paths.
seed = 90210


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


TRADES = ["会计", "司机", "厨师", "电工", "护士", "导游", "编辑", "保安"]


def collect(count: int, jobs: list[str]) -> dict[str, list[str]]:
    wishes = {}
    for number in range(count):
        wanted = []
        for _ in range(1 + random(5)):
            job = jobs[random(len(jobs))]
            if job not in wanted:
                wanted.append(job)
        wishes[f"求职者{number}"] = wanted
    return wishes


def place(person: str, wishes: dict[str, list[str]], holder: dict[str, str], asked: set[str]) -> bool:
    for job in wishes[person]:
        if job in asked:
            continue
        asked.add(job)
        if job not in holder or place(holder[job], wishes, holder, asked):
            holder[job] = person
            return True
    return False


def first_come(wishes: dict[str, list[str]]) -> int:
    taken = set()
    for person in wishes:
        for job in wishes[person]:
            if job not in taken:
                taken.add(job)
                break
    return len(taken)


def main(fairs: int) -> None:
    jobs = []
    for trade in TRADES:
        for number in range(1, 61):
            jobs.append(f"{trade}{number}")
    simple = rejected = 0
    ranks = [0] * 5
    for _ in range(fairs):
        wishes = collect(520, jobs)
        simple += first_come(wishes)
        holder: dict[str, str] = {}
        for person in wishes:
            if not place(person, wishes, holder, set()):
                rejected += 1
        for job, person in holder.items():
            ranks[wishes[person].index(job)] += 1
    print("先到先得", simple)
    print("调剂后", sum(ranks), "落选", rejected)
    print("各志愿", ranks)


main(70)
