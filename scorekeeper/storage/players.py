"""Players exist only as names in matches. Each is known by `text.person` of the name."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sqlite_utils import Database

from ..game.match import changes
from ..game.match.log import SeatingCorrection
from ..game.match.model import Match
from ..game.typed.text import person
from . import events, matches
from .database import transaction

_SEATS = "FROM listings WHERE group_id = ? AND binned IN (0, 1) AND player = ? AND partner = ''"
_AT_A_TIME = 100


def names(db: Database, group_id: int, most: int = -1) -> dict[str, str]:
    """Each player's most used spelling, the regulars first. Binned matches do not count."""
    select = "SELECT player, name FROM spellings WHERE group_id = ? ORDER BY uses DESC, name LIMIT ?"
    found: dict[str, str] = {}
    for player, name in db.execute(select, [group_id, most]):
        found.setdefault(player, name)
    return found


def match_with_both(db: Database, group_id: int, player: str, other: str) -> Match | None:
    clause = f"seq = (SELECT seq {_SEATS} INTERSECT SELECT seq {_SEATS} ORDER BY seq DESC)"
    return next(matches.where(db, clause, [group_id, player, group_id, other]), None)


def first_match(db: Database, group_id: int, player: str) -> str:
    """Tells this player from another who has since been given the name."""
    found = db.execute(f"SELECT id FROM matches WHERE seq = (SELECT min(seq) {_SEATS})", [group_id, player]).fetchone()
    return found[0] if found and player else ""


def rename(db: Database, group_id: int, player: str, name: str) -> None:
    """In every match and event, and in the bin. A few are written at a time, so that other tables' hands get in."""
    seqs = [seq for (seq,) in db.execute(f"SELECT seq {_SEATS}", [group_id, player])]
    for start in range(0, len(seqs), _AT_A_TIME):
        some = seqs[start : start + _AT_A_TIME]
        with transaction(db):
            found = list(matches.where(db, f"seq IN ({', '.join('?' * len(some))})", some))
            matches.save(db, *(_renamed(match, player, name) for match in found))
    for event_id in events.ids(db, group_id):
        with transaction(db):
            events.rename_player(db, event_id, player, name)


def _renamed(match: Match, player: str, name: str) -> Match:
    seated = {person(each) for side in match.sides for each in side.players}
    if person(name) in seated - {player}:  # seated beside them since the caller looked
        return match

    def swapped(names: Sequence[str]) -> list[str]:
        return [name if person(each) == player else each for each in names]

    def in_log(each: Any) -> Any:
        return replace(each, before=list(map(swapped, each.before)), after=list(map(swapped, each.after)))

    # Undoing a change of seating must not bring the old name back.
    log = [in_log(each) if isinstance(each, SeatingCorrection) else each for each in match.corrections]
    sides = [side._replace(players=swapped(side.players)) for side in match.sides]
    return changes.revised(match, "names", sides=sides, corrections=log)
