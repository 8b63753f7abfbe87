"""Each player's results, averages, partners and opponents. Players are keyed by `text.person`."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import combinations

from ..match.summary import Listed, SideSummary
from ..typed.text import person


@dataclass(slots=True)
class Results:
    """Of finished matches, drawn ones too."""

    matches: int = 0
    wins: int = 0
    final_points: int = 0

    def add(self, match: Listed, side: int) -> None:
        self.matches += 1
        self.wins += side == match.summary["winner"]
        self.final_points += match.summary["sides"][side]["total"]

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
class Rivalry(Results):
    their_wins: int = 0  # with three sides, a match can be neither's


@dataclass
class Career:
    """Everything on one player's page."""

    key: str
    results: Results = field(default_factory=Results)
    streak: int = 0  # wins in a row up to now; losses when negative; a draw ends either
    most_wins_in_a_row: int = 0
    most_losses_in_a_row: int = 0
    editions: dict[str, Play] = field(default_factory=lambda: defaultdict(Play))
    partners: dict[str, Results] = field(default_factory=lambda: defaultdict(Results))
    opponents: dict[str, Rivalry] = field(default_factory=lambda: defaultdict(Rivalry))

    def add(self, match: Listed) -> None:
        sides, winner = _sides_of_players(match), match.summary["winner"]
        if (side := sides.pop(self.key, None)) is None:
            return
        self.editions[match.edition].add_hands(match.summary["hands"], match.summary["sides"][side])
        if not is_finished(match):
            return
        self.results.add(match, side)
        self.editions[match.edition].add(match, side)
        if side == winner:
            self.streak = max(self.streak, 0) + 1
        else:
            self.streak = min(self.streak, 0) - 1 if places(match)[side] else 0
        self.most_wins_in_a_row = max(self.most_wins_in_a_row, self.streak)
        self.most_losses_in_a_row = max(self.most_losses_in_a_row, -self.streak)
        for other, their_side in sides.items():
            if their_side == side:
                self.partners[other].add(match, side)
            else:
                self.opponents[other].add(match, side)
                self.opponents[other].their_wins += their_side == winner


class PlayersTable:
    """The results of every player, and of every two who have been on one side."""

    def __init__(self) -> None:
        self.players: dict[str, Results] = defaultdict(Results)
        self._pairs: dict[tuple[str, str], Results] = defaultdict(Results)

    def add(self, match: Listed) -> None:
        if not is_finished(match):
            return
        sides = _sides_of_players(match)
        for key, side in sides.items():
            self.players[key].add(match, side)
        for one, other in combinations(sorted(sides), 2):
            if sides[one] == sides[other]:
                self._pairs[one, other].add(match, sides[one])

    def partnerships(self) -> list[tuple[tuple[str, str], Results]]:
        """Those with most wins first."""
        return sorted(self._pairs.items(), key=lambda pair: (-pair[1].wins, pair[1].matches, pair[0]))


def is_finished(match: Listed) -> bool:
    return match.status in ("won", "drawn")


def places(match: Listed) -> list[int]:
    """How many sides finished ahead of each. The winner is first even from behind, as an outright win can be."""
    ranks = [(index == match.summary["winner"], side["total"]) for index, side in enumerate(match.summary["sides"])]
    return [sum(other > rank for other in ranks) for rank in ranks]


def _sides_of_players(match: Listed) -> dict[str, int]:
    return {
        person(name): index for index, side in enumerate(match.summary["sides"]) for name in side["players"] if name
    }


def _ratio(amount: int, count: int) -> float | None:
    return amount / count if count else None
