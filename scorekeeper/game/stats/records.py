"""The group's records, edition by edition. Whoever set one first keeps it until it is beaten."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..match.summary import Feat, Listed


class Record(NamedTuple):
    match: Listed
    size: int
    side: int
    number: int

    @property
    def holder(self) -> str:
        return self.match.summary["sides"][self.side]["name"]


@dataclass
class Records:
    """Of one edition."""

    best_hand: Record | None = None
    comeback: Record | None = None
    fastest_wins: dict[int, Record] = field(default_factory=dict)  # by target, since a lower one is reached sooner

    def add(self, match: Listed) -> None:
        summary = match.summary
        self.best_hand = _greater(self.best_hand, match, summary["best_hand"])
        self.comeback = _greater(self.comeback, match, summary["comeback"])
        length, target = summary["length"], summary["target"]
        if length and target and (target not in self.fastest_wins or length["size"] < self.fastest_wins[target].size):
            self.fastest_wins[target] = Record(match, **length)


def _greater(record: Record | None, match: Listed, feat: Feat | None) -> Record | None:
    return Record(match, **feat) if feat and (record is None or feat["size"] > record.size) else record
