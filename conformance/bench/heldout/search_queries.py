# Summarises a shop's search log: popular words, click rates and searches that found nothing.
from collections import Counter
from typing import Any

MODIFIERS = ["无线", "儿童", "USB", "usb", "防水", "Mini", "二手", "便携", "红色", "PRO", "静音", "折叠"]
GOODS = ["耳机", "鼠标", "台灯", "雨伞", "书包", "风扇", "水杯", "键盘", "帐篷", "相机", "跑鞋", "音箱"]
DEVICES = ["安卓", "苹果", "网页"]
seed = 31337


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


def pick_early(items: list[str]) -> str:
    return items[min(random(len(items)), random(len(items)))]


def make_log(count: int) -> list[str]:
    lines = []
    for _ in range(count):
        words = [pick_early(MODIFIERS) for _ in range(random(3))]
        words.append(pick_early(GOODS))
        hits = random(60 // len(words) ** 2)
        click = 1 + random(hits) if hits > 0 and random(5) < 2 else "-"
        query = " ".join(words)
        lines.append(f"u{random(5000)}|{DEVICES[random(3)]}|{query}|{hits}|{click}")
    return lines


def main(count: int) -> None:
    frequency: dict[str, int] = {}
    no_hits = []
    by_device: dict[str, dict[str, Any]] = {d: {"searches": 0, "clicks": 0, "score": 0.0, "users": set()} for d in DEVICES}
    for line in make_log(count):
        user, device, query, hits, click = line.split("|")
        words = query.lower().split()
        for word in words:
            frequency[word] = frequency.get(word, 0) + 1
        tally = by_device[device]
        tally["searches"] += 1
        tally["users"].add(user)
        if int(hits) == 0:
            words.sort()
            no_hits.append("+".join(words))
        elif click != "-":
            tally["clicks"] += 1
            tally["score"] += 1 / int(click)
    for device in DEVICES:
        tally = by_device[device]
        print(f"{device}：{len(tally['users'])}人，点击率{tally['clicks'] / tally['searches']:.3f}，排位分{tally['score'] / tally['clicks']:.4f}")
    popular = sorted(frequency.items(), key=lambda item: -item[1])[:5]
    print("热词", " ".join(f"{word}({times})" for word, times in popular))
    for query, times in Counter(no_hits).most_common(2):
        print("无结果", query, times)


main(130000)
