"""An event's standings, from its finished matches.

A round sat out counts as the player's own average round, or as the room's until they have played one. A round
missed by coming late or leaving early counts nothing, so that one lucky round cannot win an afternoon.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ..match.summary import Listed
from ..stats.players import is_finished, places
from ..typed.text import person
from .model import Event, Results


class Score(NamedTuple):
    points: Fraction
    wins: Fraction  # a draw is half of one
    margin: Fraction  # over the best other side at the table


@dataclass
class Tally:
    played: int = 0
    wins: int = 0
    draws: int = 0
    points: int = 0
    margin: int = 0
    sat_out: int = 0

    def add(self, match: Listed, side: int) -> None:
        totals = [each["total"] for each in match.summary["sides"]]
        own = totals.pop(side)
        self.played += 1
        self.wins += side == match.summary["winner"]
        self.draws += match.status == "drawn" and not places(match)[side]
        self.points += own
        self.margin += own - max(totals)

    @property
    def earned(self) -> Score:
        return Score(Fraction(self.points), self.wins + Fraction(self.draws, 2), Fraction(self.margin))

    def score(self, room: "Tally") -> Score:
        like = self if self.played else room
        share = Fraction(self.sat_out, like.played or 1)
        return Score(*(own + share * usual for own, usual in zip(self.earned, like.earned, strict=True)))


class Standing(NamedTuple):
    place: int  # shared by those whom no tie-break parts
    names: Sequence[str]  # a player, or a fixed pair
    tally: Tally
    score: Score


def standings(event: Event, results: Results) -> list[Standing]:
    """Best first: by points, wins and margin, or by wins, points and margin. Those yet to begin come last."""
    names, tallies, room = _tallied(event, results)
    rows = {key: Standing(0, [names[key]], tally, tally.score(room)) for key, tally in tallies.items()}
    for entrant in event.entrants if event.fixed else ():
        one, other = map(person, entrant.names)
        if one != other and one in rows and other in rows and tallies[one] == tallies[other]:
            rows[one] = rows[one]._replace(names=[*rows[one].names, *rows.pop(other).names])

    def merit(row: Standing) -> tuple[bool | Fraction, ...]:
        points, wins, margin = row.score
        begun = bool(row.tally.played or row.tally.sat_out)
        return (begun, points, wins, margin) if event.ranked_by == "points" else (begun, wins, points, margin)

    ranked = sorted((rows[key] for key in sorted(rows)), key=merit, reverse=True)
    first_with: dict[tuple[bool | Fraction, ...], int] = {}
    return [row._replace(place=first_with.setdefault(merit(row), place)) for place, row in enumerate(ranked, 1)]


def _tallied(event: Event, results: Results) -> tuple[dict[str, str], dict[str, Tally], Tally]:
    """Each player's name and tally, and the tally of every seat in the room."""
    names = {person(name): name for entrant in event.entrants for name in entrant.names}
    tallies = {person(name): Tally() for entrant in event.present for name in entrant.names}
    room = Tally()

    def tally(name: str) -> Tally:
        names.setdefault(person(name), name)
        return tallies.setdefault(person(name), Tally())

    for each in event.rounds:
        finished = [match for _, match in each.tables(results) if is_finished(match)]
        for name in each.sitting_out if finished else ():
            tally(name).sat_out += 1
        for match in finished:
            for index, side in enumerate(match.summary["sides"]):
                for name in filter(None, side["players"]):
                    tally(name).add(match, index)
                    room.add(match, index)
    return names, tallies, room
