# Dynamic programming: Viterbi's algorithm guesses each day's weather from what a friend did.
WEATHERS = ["晴", "阴", "雨", "雪"]
CHANGES = {
    "晴": {"晴": 0.7, "阴": 0.2, "雨": 0.08, "雪": 0.02},
    "阴": {"晴": 0.25, "阴": 0.45, "雨": 0.2, "雪": 0.1},
    "雨": {"晴": 0.12, "阴": 0.25, "雨": 0.58, "雪": 0.05},
    "雪": {"晴": 0.1, "阴": 0.22, "雨": 0.07, "雪": 0.61},
}
HABITS = {
    "晴": {"散步": 0.65, "购物": 0.2, "读书": 0.1, "滑冰": 0.05},
    "阴": {"散步": 0.2, "购物": 0.55, "读书": 0.17, "滑冰": 0.08},
    "雨": {"散步": 0.04, "购物": 0.21, "读书": 0.72, "滑冰": 0.03},
    "雪": {"散步": 0.07, "购物": 0.09, "读书": 0.31, "滑冰": 0.53},
}
seed = 1967


def draw(chances: dict[str, float]) -> str:
    global seed
    seed = seed * 48271 % 2147483647
    rest = seed / 2147483647
    for item in chances:
        rest -= chances[item]
        if rest < 0:
            break
    return item


def infer(diary: list[str]) -> list[str]:
    chances = {weather: 0.25 * HABITS[weather][diary[0]] for weather in WEATHERS}
    trail = []
    for activity in diary[1:]:
        updated = {}
        origin = {}
        for today in WEATHERS:
            best = -1.0
            for yesterday in WEATHERS:
                p = chances[yesterday] * CHANGES[yesterday][today]
                if p > best:
                    best = p
                    origin[today] = yesterday
            updated[today] = best * HABITS[today][activity]
        chances = updated
        trail.append(origin)
    sequence = [sorted(WEATHERS, key=lambda name: -chances[name])[0]]
    for origin in reversed(trail):
        sequence.append(origin[sequence[-1]])
    return sequence[::-1]


right = {weather: 0 for weather in WEATHERS}
for _ in range(1600):
    actual = ["晴"]
    for _ in range(89):
        actual.append(draw(CHANGES[actual[-1]]))
    for truth, guess in zip(actual, infer([draw(HABITS[weather]) for weather in actual])):
        if truth == guess:
            right[truth] += 1
print(right)
