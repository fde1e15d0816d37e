# Chinese text: growing a long text piece by piece, then indexing, slicing and splitting it.
WORDS = ["春风", "明月", "照", "江南岸", "千里", "行舟", "的", "Go", "山外青山", "归", "灯火", "2024年", "，", "，", "。"]


def write(count: int, seed: int) -> str:
    text = ""
    for _ in range(count):
        seed = seed * 48271 % 2147483647
        text = text + WORDS[seed % 15]
    return text


def scan(text: str) -> tuple[int, int]:
    n = len(text)
    mirrored = check = 0
    for i in range(n):
        ch = text[i]
        if ch == text[n - 1 - i]:
            mirrored += 1
        check = (check * 31 + ord(ch)) % 1000003
    return mirrored, check


def windows(text: str) -> int:
    hits = 0
    for start in range(0, len(text) - 12, 3):
        piece = text[start:start + 4 + start % 8]
        if "明月" in piece:
            hits += 1
    return hits


def clauses(text: str) -> tuple[int, int]:
    count = longest = 0
    for sentence in text.split("。"):
        for clause in sentence.split("，"):
            n = len(clause)
            if n > 0:
                count += 1
            if n > longest:
                longest = n
    return count, longest


def main(documents: int) -> None:
    mirrored_sum = check_sum = hits = clause_sum = longest_sum = 0
    excerpt = ""
    for doc in range(documents):
        text = write(30000, doc + 5)
        mirrored, check = scan(text)
        mirrored_sum += mirrored
        check_sum += check
        hits += windows(text)
        count, longest = clauses(text)
        clause_sum += count
        longest_sum += longest
        excerpt = text[40000:40016]
    print("逐字", mirrored_sum, check_sum)
    print("片段", hits)
    print("断句", clause_sum, longest_sum)
    print("摘录", excerpt)


main(31)
