# Sets: friends of friends in a social network, and how many friends each pair shares.
def befriend(people: int) -> list[set[int]]:
    seed = 2027
    friends: list[set[int]] = [set() for _ in range(people)]
    for person in range(people):
        for _ in range(8):
            seed = seed * 48271 % 2147483647
            other = (person + seed % 60 + 1) % people
            friends[person].add(other)
            friends[other].add(person)
    return friends


def suggest(friends: list[set[int]], person: int) -> tuple[int, int]:
    candidates = set()
    for friend in friends[person]:
        for other in friends[friend]:
            if other != person:
                candidates.add(other)
    best = -1
    most = 0
    for other in candidates - friends[person]:
        shared = len(friends[person] & friends[other])
        if shared > most or (shared == most and other < best):
            best = other
            most = shared
    return best, len(friends[person] | friends[best])


def main(people: int) -> None:
    friends = befriend(people)
    suggested = set()
    circle_sum = 0
    for person in range(people):
        other, circle = suggest(friends, person)
        suggested.add(other)
        circle_sum += circle
    print("被推荐", len(suggested), sum(suggested))
    print("圈子", circle_sum)


main(7000)
