"""Sorts a sheet's marks into matches, and a match's marks into a score for each side and hand."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from ...game import limits
from ...game.problems import Malformed
from ...game.typed.text import person
from ...game.words import listed, quoted
from ..grid import Row
from ..reading import Reading
from ..vocabulary import players_in
from .marks import Block, Mark


@dataclass
class Tally:
    """One side of one match."""

    name: str
    players: list[str]
    start: int | None
    figures: list[int]  # as written: a hand's score, or the running total after it
    notes: list[str]
    rows: list[Row]
    checks: list[tuple[Row, int, int]] = field(default_factory=list)  # a row of totals, and the hands above it
    hand_totals: list[tuple[Row, int, int]] = field(default_factory=list)  # a total in a hand's own row


def into_matches(blocks: list[Block], finished: Callable[[Block], bool], reading: Reading) -> list[Block]:
    matches: list[Block] = []
    latest: dict[str, Block] = {}
    for block in (part for whole in blocks for part in _restarts(whole)):
        earlier = latest.get(block.facts["match"])
        if earlier and _carries_on(earlier, block, finished, reading):
            earlier.marks += block.marks
            earlier.check_size()
        elif block.marks:
            matches.append(block)
            latest[block.facts["match"]] = block
    return [match for match in matches if match.hands]


def _restarts(block: Block) -> Iterator[Block]:
    """Where the numbers of the hands begin again, so does a match."""
    hands = block.hands
    labelled_and_whole = block.facts["match"] and len({(m.hand, m.side, m.player) for m in hands}) == len(hands)
    if len(hands) < 2 or hands[0].hand is None or hands[0].hand != hands[1].hand or labelled_and_whole:
        yield block
        return
    begun, last = 0, 0
    for index, mark in enumerate(block.marks):
        if mark.kind != "hand":
            continue
        if mark.hand == hands[0].hand and block.marks[last].kind == "hand" and block.marks[last].hand != mark.hand:
            cut = next(at for at in range(last + 1, index + 1) if block.marks[at].kind != "total")
            yield replace(block, marks=block.marks[begun:cut])
            begun = cut
        last = index
    yield replace(block, marks=block.marks[begun:])


def _carries_on(earlier: Block, block: Block, finished: Callable[[Block], bool], reading: Reading) -> bool:
    before, hands = earlier.hands, block.hands
    if not before or not hands:
        return True
    if not {mark.side for mark in hands} <= {mark.side for mark in before}:
        return False
    if hands[0].hand is not None:
        return not {mark.hand for mark in hands} & {mark.hand for mark in before}
    if block.after == "heading":
        return False
    day, won = block.facts["date"][:10], finished(earlier)
    if day != earlier.facts["date"][:10] and not won:
        doubt = f"the date changes to {day} before anyone has won."
    elif day == earlier.facts["date"][:10] and won and block.after == "gap":
        doubt = "the scores go on after a win and an empty row."
    else:
        return not won
    return reading.answer("breaks", f"{hands[0].row.where}: {doubt} Is that a new match?") == "same"


def tallies(match: Block, reading: Reading) -> list[Tally]:
    """In the order that the sheet first names them."""
    match.check_size()
    by_side: dict[str, dict[str, list[Mark]]] = defaultdict(dict)
    for mark in match.marks:
        by_side[mark.side].setdefault(person(mark.player), []).append(mark)
    played = [
        [marks for marks in players.values() if any(mark.kind == "hand" and mark.score is not None for mark in marks)]
        for players in by_side.values()
    ]
    if sum(map(len, played)) > 6:
        names = listed(quoted(marks[0].player or marks[0].name) for marks in [m for side in played for m in side][:7])
        raise Malformed(f"{match.marks[0].row.where}: the match that begins here has too many sides: {names}.")
    numbered = [[_numbered(marks) for marks in side] for side in played]
    rows = {number: mark.row for side in numbered for hands in side for number, mark in hands.items()}
    for number, following in pairwise(sorted(rows)):
        if following != number + 1:
            raise Malformed(f"{rows[following].where}: hand {following} follows hand {number}. One is missing.")
    if len(rows) > limits.HANDS:
        raise Malformed(f"{rows[max(rows)].where}: a match holds at most {limits.HANDS} hands.")
    rows = dict(sorted(rows.items()))
    sides = [
        _together([_tally(marks, hands, rows, reading) for marks, hands in zip(side, own, strict=True)], reading)
        for side, own in zip(played, numbered, strict=True)
        if side
    ]
    return _partnerships(sides, reading)


def _numbered(marks: list[Mark]) -> dict[int, Mark]:
    hands: dict[int, Mark] = {}
    for place, mark in enumerate((mark for mark in marks if mark.kind == "hand"), 1):
        if (first := hands.setdefault(mark.hand or place, mark)) is not mark:
            twice = f"{quoted(mark.name)} has hand {mark.hand} twice. The first is in {first.row.where.lower()}."
            raise Malformed(f"{mark.row.where}: {twice}")
    return hands


def _tally(marks: list[Mark], hands: dict[int, Mark], rows: dict[int, Row], reading: Reading) -> Tally:
    name, player = marks[0].name, marks[0].player
    starts = [mark.score for mark in marks if mark.kind == "start" and mark.score is not None]
    players = players_in(player or name) or ([player] if player else [])
    tally = Tally(name, players, starts[0] if starts else None, [], [], [])
    for place, (number, row) in enumerate(rows.items(), 1):
        mark = hands.get(number) or Mark(row, "hand", number, "", name, "", None, None, "")
        if mark.score is None:
            reading.answer("blanks", f"{mark.row.where}: {quoted(player or name)} has no score for hand {number}.")
        if mark.total is not None:
            tally.hand_totals.append((mark.row, mark.total, place))
        running = reading.options.get("figures") == "running"
        blank = (tally.figures or [tally.start or 0])[-1] if running else 0
        tally.figures.append(blank if mark.score is None else mark.score)
        tally.notes.append(mark.note)
        tally.rows.append(mark.row)
    for mark in marks:
        if mark.kind == "total" and (written := mark.total if mark.score is None else mark.score) is not None:
            above = sum(row.number < mark.row.number for row in tally.rows)
            tally.checks.append((mark.row, written, above or len(rows)))
    return tally


def _together(partners: list[Tally], reading: Reading, name: str | None = None) -> Tally:
    """Rows for each player of a side either repeat the side's score or are shares of it."""
    first = partners[0]
    if len(partners) == 1:
        return first
    players = [player for each in partners for player in each.players or [each.name]]
    side = replace(first, name=first.name if name is None else name, players=players)
    side.notes = [
        " ".join(dict.fromkeys(filter(None, each))) for each in zip(*(p.notes for p in partners), strict=True)
    ]
    if all(each.figures == first.figures for each in partners) and "partners" not in reading.options:
        reading.notes.setdefault("partners", f"{listed(players)} score alike, so each score counts once for the side.")
        return side
    reading.answer("partners", f"{first.rows[0].where}: {listed(players)} are one side, with different scores.")
    figures = [sum(each) for each in zip(*(each.figures for each in partners), strict=True)]
    starts = [each.start for each in partners if each.start is not None]
    return replace(side, figures=figures, start=sum(starts) if starts else None, checks=[], hand_totals=[])


def _partnerships(sides: list[Tally], reading: Reading) -> list[Tally]:
    """Four or more single names, where partners are told by their scores or by where they sit."""
    if len(sides) < 4 or any(len(side.players) > 1 for side in sides):
        return sides
    alike = defaultdict(list)
    for side in sides:
        alike[tuple(side.figures)].append(side)
    teams = list(alike.values())
    if seated := reading.options.get("partners"):
        half = len(sides) // 2
        teams = [sides[:half], sides[half:]] if seated == "adjacent" else [sides[::2], sides[1::2]]
    if seated == "add" or len(teams) < 2 or min(map(len, teams)) < 2:
        return sides
    return [_together(team, reading, "") for team in teams]
