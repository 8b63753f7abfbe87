"""Who sits where, who deals, and who sits out."""

from collections.abc import Sequence
from typing import Any

from .. import limits
from ..problems import Findings, Malformed, Problem
from ..rules.table import Table
from ..typed.fields import read_object
from ..typed.numbers import read_number
from ..typed.text import person, read_text
from ..words import counted, quoted
from .model import Match, Side

Seat = tuple[int, int]  # a side, and a place among its players


def read_sides(raw: object, table: Table) -> tuple[Side, ...]:
    sizes = table.seating.sizes
    given = [{}] * len(sizes) if raw is None else raw
    if not isinstance(given, list) or len(given) != len(sizes):
        raise Malformed(Problem(f"Give a list of {len(sizes)} sides.", "sides"))
    if isinstance(given[0], dict) and isinstance(first := given[0].get("players"), list) and len(first) > sizes[0]:
        sizes.reverse()  # of two against three, either side may be the three
    found = Findings()
    sides = []
    for index, (fields, size) in enumerate(zip(given, sizes, strict=True)):
        with found.at("sides", index):
            sides.append(_read_side(read_object(fields, Side._fields), size))
    found.refuse_any()
    seated: set[str] = set()
    for index, side in enumerate(sides):
        for name in filter(None, side.players):
            if person(name) in seated:
                message = f"{quoted(name)} has two seats. If they are two people, add an initial to one."
                found.append(Problem(message, "players", index))
            seated.add(person(name))
    found.refuse_any()
    return tuple(sides)


def _read_side(fields: dict[str, Any], size: int) -> Side:
    found = Findings()
    with found.at("name", label="Side's name"):
        name = read_text(fields.get("name"), 3 * limits.NAME + 6)  # room for three players' names, joined
    with found.at("players", label="Players"):
        typed = [] if fields.get("players") is None else fields["players"]
        if not isinstance(typed, list) or len(typed) > size:
            raise Malformed(f"Give a list of at most {counted(size, 'name')}.")
        players = [read_text(each, limits.NAME) for each in typed] + [""] * (size - len(typed))
    with found.at("start", label="Starting total"):
        start = 0 if fields.get("start") is None else read_number(fields["start"], -limits.TOTAL, limits.TOTAL)
    found.refuse_any()
    # A name that only repeats the players is left to follow them when they are renamed.
    return Side("" if name == " & ".join(filter(None, players)) else name, tuple(players), start)


def seats(sides: Sequence[Side], hands_played: int = 0) -> tuple[list[Seat], Seat | None]:
    """The seats clockwise with partners opposite, and whoever sits out this hand."""
    size = min(len(side.players) for side in sides)
    places = [list(range(size)) for _ in sides]
    resting = None
    for index, side in enumerate(sides):
        if len(side.players) > size:
            out = size
            for hand in range(hands_played):  # whoever sat out takes the next partner's chair
                places[index][hand % size], out = out, places[index][hand % size]
            resting = index, out
    return [(index, places[index][place]) for place in range(size) for index in range(len(sides))], resting


def seat_name(match: Match, seat: Seat) -> str:
    side, place = seat
    players = match.sides[side].players
    if players[place] or len(players) > 2:
        return players[place] or f"{match.names[side]}, player {place + 1}"
    return f"{''.join(players)}'s partner" if any(players) else match.names[side]


def dealer(match: Match) -> str:
    playing, _ = seats(match.sides, len(match.hands))
    return seat_name(match, playing[(match.first_dealer + len(match.hands)) % len(playing)])


def sitting_out(match: Match) -> str:
    _, resting = seats(match.sides, len(match.hands))
    return seat_name(match, resting) if resting else ""
