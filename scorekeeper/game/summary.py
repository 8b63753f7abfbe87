"""What lists and statistics need of a match, so that they never replay one.

It is stored as JSON beside the match, and rewritten from the replay whenever the match is.
"""

from typing import TypedDict

from .match import Match


class SideSummary(TypedDict):
    name: str
    players: list[str]
    total: int


class Summary(TypedDict):
    sides: list[SideSummary]
    winner: int | None
    hands: int


def summarise(match: Match) -> Summary:
    sides = [
        SideSummary(name=name, players=list(filter(None, side.players)), total=total)
        for name, side, total in zip(match.names, match.sides, match.totals, strict=True)
    ]
    return Summary(sides=sides, winner=match.winner, hands=sum(row.counted for row in match.sheet.rows))
