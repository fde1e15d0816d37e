# Parses SRT subtitles, skipping broken cues, and finds the ones too fast to read.
import re
from typing import Any

PHRASES = ["你终于来了", "<i>那年冬天特别冷</i>", "快走！", "我们还能再见面吗？", "这件事<b>不能</b>告诉别人", "好吧", "车票在桌上，别忘了带"]
seed = 2397


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


def write_time(millis: int) -> str:
    seconds = millis // 1000
    return f"{seconds // 3600:02d}:{seconds // 60 % 60:02d}:{seconds % 60:02d},{millis % 1000:03d}"


def make_subtitles(count: int) -> str:
    blocks = []
    end = 0
    for number in range(1, count + 1):
        start = end + random(3000)
        end = start + 800 + random(4000)
        arrow = "->" if random(60) == 0 else "-->"
        lines = [str(number), f"{write_time(start)} {arrow} {write_time(end)}"]
        for _ in range(1 + random(2)):
            lines.append(PHRASES[random(len(PHRASES))])
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def read_time(text: str) -> int:
    clock, millis = text.strip().split(",")
    hours, minutes, seconds = clock.split(":")
    return (int(hours) * 3600 + int(minutes) * 60 + int(seconds)) * 1000 + int(millis)


def read_cue(block: str) -> dict[str, Any]:
    lines = block.split("\n")
    if len(lines) < 3 or "-->" not in lines[1]:
        raise ValueError(f"第{lines[0]}条没有时间轴")
    start, end = lines[1].split("-->")
    words = re.sub("</?[a-z]+>", "", " ".join(lines[2:]))
    return {"number": int(lines[0]), "start": read_time(start), "end": read_time(end), "words": words}


def main(episodes: int) -> None:
    errors = []
    too_fast = []
    total = 0
    for _ in range(episodes):
        for block in make_subtitles(800).split("\n\n"):
            try:
                cue = read_cue(block)
            except ValueError as error:
                errors.append(str(error))
                continue
            duration = cue["end"] - cue["start"]
            total += duration
            if len(cue["words"]) * 1000 > duration * 12:
                too_fast.append(cue)
    print("总时长", write_time(total))
    print("损坏", len(errors), errors[-1])
    print("太快", len(too_fast), too_fast[-1]["number"], too_fast[-1]["words"])


main(90)
