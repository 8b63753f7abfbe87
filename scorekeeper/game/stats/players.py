"""Each player's results, averages, partners and opponents. Players are keyed by `words.person`."""

from collections import defaultdict
from dataclasses import dataclass, field

from ..summary import Listed, SideSummary
from ..words import person


@dataclass(slots=True)
class Results:
    """Of finished matches."""

    matches: int = 0
    wins: int = 0

    def add(self, won: bool) -> None:
        self.matches += 1
        self.wins += won

    @property
    def share(self) -> float | None:
        return _ratio(self.wins, self.matches)


@dataclass(slots=True)
class Play(Results):
    """One player's sides in one edition. An average is None until some hand informs it."""

    hands: int = 0
    points: int = 0
    detailed: int = 0
    canastas: int = 0
    outs: int = 0

    def add_hands(self, hands: int, side: SideSummary) -> None:
        self.hands += hands
        self.points += side["points"]
        self.detailed += side["detailed"]
        self.canastas += side["canastas"]
        self.outs += side["outs"]

    @property
    def average_hand(self) -> float | None:
        return _ratio(self.points, self.hands)

    @property
    def canastas_a_hand(self) -> float | None:
        return _ratio(self.canastas, self.detailed)

    @property
    def going_out_rate(self) -> float | None:
        return _ratio(self.outs, self.detailed)


@dataclass(slots=True)
class Player(Results):
    streak: int = 0  # wins in a row up to now; losses when negative
    most_wins_in_a_row: int = 0
    most_losses_in_a_row: int = 0
    editions: dict[str, Play] = field(default_factory=lambda: defaultdict(Play))
    partners: dict[str, Results] = field(default_factory=lambda: defaultdict(Results))
    opponents: dict[str, Results] = field(default_factory=lambda: defaultdict(Results))

    def extend_streak(self, won: bool) -> None:
        self.streak = max(self.streak, 0) + 1 if won else min(self.streak, 0) - 1
        self.most_wins_in_a_row = max(self.most_wins_in_a_row, self.streak)
        self.most_losses_in_a_row = max(self.most_losses_in_a_row, -self.streak)


class Players(dict[str, Player]):
    def __missing__(self, key: str) -> Player:
        return self.setdefault(key, Player())

    def add(self, match: Listed) -> None:
        summary = match.summary
        seated = [
            (person(name), index) for index, side in enumerate(summary["sides"]) for name in side["players"] if name
        ]
        for key, side in seated:
            player = self[key]
            play = player.editions[match.edition]
            play.add_hands(summary["hands"], summary["sides"][side])
            if summary["winner"] is None:
                continue
            won = side == summary["winner"]
            play.add(won)
            player.add(won)
            player.extend_streak(won)
            for other, other_side in seated:
                if other != key:
                    (player.partners if other_side == side else player.opponents)[other].add(won)

    def partnerships(self) -> list[tuple[str, str, Results]]:
        """Every two who have finished a match on one side, those with most wins first."""
        pairs = [
            (key, partner, results)
            for key, player in self.items()
            for partner, results in player.partners.items()
            if key < partner
        ]
        return sorted(pairs, key=lambda pair: (-pair[2].wins, pair[2].matches, pair[:2]))


def _ratio(amount: int, count: int) -> float | None:
    return amount / count if count else None
