"""Sorts a match's marks into a score for each side and hand."""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import pairwise

from ...game import limits
from ...game.typed.text import person
from ...game.words import listed, quoted
from ..grid import GridRow
from ..headings import players_in
from ..reading import Reading
from .dividing import Block, scores_in
from .marks import Mark
from .roles import number_in


@dataclass
class Tally:
    """One side of one match, or one player of it."""

    key: str
    name: str
    players: list[str]
    start: int
    figures: list[int]  # each hand's score
    notes: list[str]
    rows: list[GridRow]
    totals: list[tuple[Mark, int]]  # each with how many hands are above it


def tallies(match: Block, reading: Reading) -> list[Tally]:
    """In the order that the sheet first names them."""
    by_player: dict[tuple[str, str], Block] = defaultdict(list)
    for mark in (each for each in match if each.kind != "winner"):
        by_player[mark.side, person(mark.player)].append(mark)
    played = []
    for marks in by_player.values():
        if any(mark.score is not None for mark in scores_in(marks)):
            played.append((marks, _numbered(marks, reading)))
        else:  # they sat this match out
            leave_out(marks, reading)
    if len(played) > limits.PLAYERS:
        names = listed(quoted(marks[0].player or marks[0].name) for marks, _ in played[: limits.PLAYERS + 1])
        raise reading.fault(f"The match that begins here has too many sides: {names}.", match[0].row, "columns")
    scored = {number: mark.row for _, hands in played for number, mark in hands.items() if mark.score is not None}
    rows = dict(sorted(scored.items()))
    for number, following in pairwise(rows):
        if following != number + 1:
            raise reading.fault(f"Hand {following} follows hand {number}. One is missing.", rows[following])
    if len(rows) > limits.HANDS:
        raise reading.fault(f"A match holds at most {limits.HANDS} hands.", rows[max(rows)])
    return [_tally(marks, hands, rows, reading) for marks, hands in played]


def leave_out(marks: Block, reading: Reading) -> None:
    """Gives back cells that were taken, and turn out to belong to no match."""
    for mark in marks:
        words, cells = (
            (mark.name, mark.player, mark.note, mark.words * (mark.kind == "winner")),
            list(enumerate(mark.row.cells)),
        )
        if mark.score is not None or mark.kind != "total":
            reading.leave(
                mark.row, (at for at, cell in cells if cell in words or number_in(cell) == mark.score is not None)
            )


def _numbered(marks: Block, reading: Reading) -> dict[int, Mark]:
    hands: dict[int, Mark] = {}
    for place, mark in enumerate(scores_in(marks), 1):
        if (first := hands.setdefault(mark.hand or place, mark)) is not mark:
            twice = f"{quoted(mark.name)} has hand {mark.hand} twice. The first is in row {first.row.number}."
            raise reading.fault(twice, mark.row)
    return hands


def _tally(marks: Block, hands: dict[int, Mark], rows: dict[int, GridRow], reading: Reading) -> Tally:
    first = marks[0]
    starts = [mark for mark in marks if mark.kind == "start" and mark.score is not None]
    leave_out([mark for mark in starts if mark.score != starts[0].score], reading)
    players = players_in(first.player or first.name) or ([first.player] if first.player else [])
    # A name that only lists the players is left to follow them when they are renamed.
    name = "" if players_in(first.name) == players != [] else first.name
    tally = Tally(first.side, name, players, (starts[0].score or 0) if starts else 0, [], [], [], [])
    for number, row in rows.items():
        mark = hands.get(number) or replace(first, row=row, score=None, note="")
        if mark.score is None:
            reading.answer("blanks", f"{quoted(first.player or first.name)} has no score for hand {number}.", mark.row)
        before = tally.start + sum(tally.figures) if reading.options.get("figures") == "running" else 0
        tally.figures.append(0 if mark.score is None else mark.score - before)
        tally.notes.append(mark.note)
        tally.rows.append(mark.row)
    places, above = {id(hands[number]): place for place, number in enumerate(rows, 1) if number in hands}, 0
    for mark in marks:
        above = places.get(id(mark), above)
        if mark.kind == "total" and hands[min(hands)].kind == "final" and not mark.of_its_hand:
            leave_out([mark], reading)  # of many games, which says nothing of this one
        elif mark.kind == "total" and mark.score is not None:
            tally.totals.append((mark, above or len(rows)))
    return tally


def partnerships(each: list[Tally], reading: Reading) -> list[Tally]:
    """Partners are told by their side's name; among four or more single names, by their scores or their seats."""
    by_side, alike = defaultdict(list), defaultdict(list)
    for tally in each:
        by_side[tally.key].append(tally)
        alike[tuple(tally.figures)].append(tally)
    if len(each) < 4 or len(by_side) < len(each) or any(len(tally.players) > 1 for tally in each):
        return [_together(partners, partners[0].name, reading) for partners in by_side.values()]
    teams = list(alike.values())
    if seated := reading.options.get("partners"):
        teams = [each[: len(each) // 2], each[len(each) // 2 :]] if seated == "adjacent" else [each[::2], each[1::2]]
    if seated == "add" or len(teams) < 2 or min(map(len, teams)) < 2:
        return each
    return [_together(team, "", reading) for team in teams]


def _together(partners: list[Tally], name: str, reading: Reading) -> Tally:
    """Rows for each player of a side either repeat the side's score or are shares of it."""
    first = partners[0]
    if len(partners) == 1:
        return first
    players = [player for each in partners for player in each.players or [each.name]]
    notes = [
        " ".join(dict.fromkeys(filter(None, hand))) for hand in zip(*(each.notes for each in partners), strict=True)
    ]
    side = replace(first, name=name, players=players, notes=notes)
    alike = all((each.start, each.figures) == (first.start, first.figures) for each in partners)
    if alike and "partners" not in reading.options:
        reading.notes.setdefault("partners", f"{listed(players)} score alike, so each score counts once for the side.")
        return side
    reading.answer("partners", f"{listed(players)} are one side, with different scores.", first.rows[0])
    figures = [sum(hand) for hand in zip(*(each.figures for each in partners), strict=True)]
    return replace(side, figures=figures, start=sum(each.start for each in partners))
