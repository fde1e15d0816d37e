# Simulation: players with different strategies play blackjack against the dealer.
POINTS = {"A": 11, "2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "8": 8, "9": 9, "10": 10, "J": 10, "Q": 10, "K": 10}


class Shoe:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.cards: list[str] = []

    def shuffle(self) -> None:
        self.cards = list(POINTS) * 16
        for i in range(len(self.cards) - 1, 0, -1):
            self.seed = self.seed * 48271 % 2147483647
            j = self.seed % (i + 1)
            held = self.cards[i]
            self.cards[i] = self.cards[j]
            self.cards[j] = held

    def deal(self) -> str:
        if len(self.cards) < 20:
            self.shuffle()
        return self.cards.pop()


def score(hand: list[str]) -> int:
    points = sum([POINTS[card] for card in hand])
    aces = hand.count("A")
    while points > 21 and aces > 0:
        points -= 10
        aces -= 1
    return points


class Player:
    def __init__(self, name: str) -> None:
        self.name = name
        self.chips = 0

    def hits(self, points: int, shown: str) -> bool:
        return points < 17

    def play(self, shoe: Shoe, shown: str) -> int:
        hand = [shoe.deal(), shoe.deal()]
        while self.hits(score(hand), shown):
            hand.append(shoe.deal())
        return score(hand)


class TimidPlayer(Player):
    def hits(self, points: int, shown: str) -> bool:
        return points < 12


class SeasonedPlayer(Player):
    def hits(self, points: int, shown: str) -> bool:
        if 2 <= POINTS[shown] <= 6:
            return points < 13
        return super().hits(points, shown)


def main(rounds: int) -> None:
    shoe = Shoe(21)
    dealer = Player("庄家")
    players = [Player("小王"), TimidPlayer("小李"), SeasonedPlayer("老张")]
    for _ in range(rounds):
        shown = shoe.deal()
        scores = [player.play(shoe, shown) for player in players]
        dealer_hand = [shown, shoe.deal()]
        while dealer.hits(score(dealer_hand), shown):
            dealer_hand.append(shoe.deal())
        dealer_points = score(dealer_hand)
        for player, points in zip(players, scores):
            if points > 21 or points < dealer_points <= 21:
                player.chips -= 1
            elif points != dealer_points:
                player.chips += 1
    for player in players:
        print(player.name, player.chips)


main(55000)
