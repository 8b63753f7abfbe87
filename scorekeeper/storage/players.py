"""Players exist only as names in matches. Each is known by `words.person` of the name."""

from sqlite_utils import Database

from ..game.match import changes
from ..game.match.model import Match
from ..game.typed.text import person
from . import matches

_SEATS = "FROM listings WHERE group_id = ? AND binned IN (0, 1) AND player = ? AND partner = ''"
_AT_A_TIME = 200


def names(db: Database, group_id: int, most: int = -1) -> dict[str, str]:
    """Each player's most used spelling, the regulars first. Binned matches do not count."""
    select = "SELECT player, name FROM spellings WHERE group_id = ? ORDER BY uses DESC, name LIMIT ?"
    found: dict[str, str] = {}
    for player, name in db.execute(select, [group_id, most]):
        found.setdefault(player, name)
    return found


def is_seated(db: Database, group_id: int, player: str) -> bool:
    """In any match, even one in the bin."""
    return bool(player and db.execute(f"SELECT 1 {_SEATS} LIMIT 1", [group_id, player]).fetchone())


def match_with_both(db: Database, group_id: int, player: str, other: str) -> Match | None:
    clause = f"seq = (SELECT seq {_SEATS} INTERSECT SELECT seq {_SEATS} ORDER BY seq DESC)"
    return next(matches.where(db, clause, [group_id, player, group_id, other]), None)


def rename(db: Database, group_id: int, player: str, name: str) -> None:
    """In every match, those in the bin too. The caller has made sure that nobody ends up with two seats."""
    seqs = [seq for (seq,) in db.execute(f"SELECT seq {_SEATS}", [group_id, player])]
    for start in range(0, len(seqs), _AT_A_TIME):
        some = seqs[start : start + _AT_A_TIME]
        found = list(matches.where(db, f"seq IN ({', '.join('?' * len(some))})", some))
        matches.save(db, *(_renamed(match, player, name) for match in found))


def _renamed(match: Match, player: str, name: str) -> Match:
    sides = [
        side._replace(players=[name if person(each) == player else each for each in side.players])
        for side in match.sides
    ]
    return changes.revised(match, sides=sides)
