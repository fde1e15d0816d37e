# Recognises tunes hummed off key and out of time, by dynamic time warping.
TITLES = ["茉莉花", "小星星", "送别", "两只老虎", "康定情歌", "摇篮曲", "小白船", "采茶歌"]
INF = float("inf")
seed = 44100


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


def compose(count: int) -> list[int]:
    tune = [60]
    while len(tune) < count:
        tune.append(tune[-1] + random(5) - 2)
    return tune


def hum(tune: list[int]) -> list[float]:
    shift = random(11) - 5
    recording = []
    for note in tune:
        for _ in range(random(4)):
            recording.append(note + shift + (random(601) - 300) / 100)
    return recording


def centre(tune: list[int] | list[float]) -> list[float]:
    mean = sum(tune) / len(tune)
    return [note - mean for note in tune]


def distance(a: list[float], b: list[float]) -> float:
    above = [0.0] + [INF] * len(b)
    for note in a:
        row = [INF]
        for col in range(len(b)):
            gap = abs(note - b[col])
            row.append(gap + min(above[col], above[col + 1], row[col]))
        above = row
    return above[-1] / (len(a) + len(b))


def main(tries: int) -> None:
    library = {title: compose(36 + random(12)) for title in TITLES}
    templates = {title: centre(library[title]) for title in TITLES}
    correct = 0
    total = lead = 0.0
    for _ in range(tries):
        original = TITLES[random(len(TITLES))]
        recording = centre(hum(library[original]))
        ranking = [(distance(recording, templates[title]), title) for title in TITLES]
        ranking.sort()
        if ranking[0][1] == original:
            correct += 1
        total += ranking[0][0]
        lead += ranking[1][0] - ranking[0][0]
    print(f"哼了{tries}次，认对{correct}次")
    print(f"平均距离 {total / tries:.4f}")
    print(f"平均领先 {lead / tries:.4f}")


main(130)
