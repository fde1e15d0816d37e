# Graphs: colour a graph of clashing courses, the most constrained first, to timetable exams.
seed = 1979


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


def make_clashes(count: int, students: int) -> dict[str, set[str]]:
    courses = [f"课{100 + n}" for n in range(count)]
    clashes: dict[str, set[str]] = {course: set() for course in courses}
    for _ in range(students):
        major = random(count)
        chosen = [courses[(major + random(60)) % count] for _ in range(5)]
        for a in chosen:
            for b in chosen:
                if a != b:
                    clashes[a].add(b)
    return clashes


def timetable(clashes: dict[str, set[str]]) -> dict[str, int]:
    slots = {}
    banned: dict[str, set[int]] = {course: set() for course in clashes}
    waiting = sorted(clashes, key=lambda name: -len(clashes[name]))
    while waiting:
        tightest = waiting[0]
        for course in waiting:
            if len(banned[course]) > len(banned[tightest]):
                tightest = course
        waiting.remove(tightest)
        slot = 1
        while slot in banned[tightest]:
            slot += 1
        slots[tightest] = slot
        for other in clashes[tightest]:
            banned[other].add(slot)
    return slots


slot_counts = []
check = 0
for term in range(20):
    clashes = make_clashes(600, 1200 + term * 40)
    slots = timetable(clashes)
    for course in clashes:
        for other in clashes[course]:
            assert slots[course] != slots[other], "撞考了"
        check = (check * 31 + slots[course]) % 1000003
    slot_counts.append(max(slots.values()))
print("场数", min(slot_counts), max(slot_counts), "校验", check)
