# Dicts with text keys: counting generated Chinese and ASCII words, and pairs of words.
HANZI = ["山", "水", "风", "云", "花", "月", "春", "秋", "江", "海", "天", "地", "人", "心", "星", "火"]
SYLLABLES = ["ka", "lo", "mi", "ne", "su", "tra", "ven", "or", "pli", "da", "es", "qu", "ba", "tion", "ri", "ing"]


def make_words(count: int, seed: int) -> list[str]:
    words = []
    for _ in range(count):
        seed = seed * 48271 % 2147483647
        parts = SYLLABLES if seed % 5 < 2 else HANZI
        word = parts[seed // 5 % 16] + parts[seed // 80 % 16]
        if seed // 1280 % 3 == 0:
            word += parts[seed // 3840 % 16]
        words.append(word)
    return words


def count_words(words: list[str], freq: dict[str, int]) -> None:
    for word in words:
        freq[word] = freq.get(word, 0) + 1


def count_repeated_pairs(words: list[str]) -> int:
    pairs: dict[str, int] = {}
    repeats = 0
    previous = ""
    for word in words:
        key = f"{previous} {word}"
        if key in pairs:
            pairs[key] += 1
            repeats += 1
        else:
            pairs[key] = 1
        previous = word
    return repeats


def main(documents: int) -> None:
    freq: dict[str, int] = {}
    repeats = 0
    for doc in range(documents):
        words = make_words(20000, doc + 11)
        count_words(words, freq)
        repeats += count_repeated_pairs(words)
    distinct = squares = most = 0
    best = ""
    for word, count in freq.items():
        distinct += 1
        squares += count * count
        if count > most or (count == most and word < best):
            best = word
            most = count
    print("词数", distinct, squares)
    print("榜首", best, most)
    print("抽查", freq["山水"], freq["kalo"])
    print("重复", repeats)


main(43)
