"""Making two groups one. Nothing is lost: of a match that both have, one copy stays and the other goes to the bin."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from sqlite_utils import Database

from ..game.match.model import Match
from ..game.problems import Conflict, Malformed
from . import copies, events, groups, matches, rule_sets
from .database import transaction
from .groups import Group

_AT_A_TIME = 50


def copies_in_both(db: Database, other: Group, into: Group, seqs: str = "") -> Iterator[tuple[Match, Match]]:
    """Each as `into` has it, and as `other` has. One group may have imported the other's export."""
    pairs = db.execute(
        f"""SELECT kept.seq, moved.seq FROM matches AS moved
        CROSS JOIN matches AS kept INDEXED BY matches_by_origin ON kept.group_id = ? AND kept.origin = moved.origin
        WHERE +moved.group_id = ? AND NOT moved.binned AND NOT kept.binned {seqs and f"AND moved.seq IN ({seqs})"}""",
        [into.id, other.id],
    ).fetchall()
    for kept, moved in pairs:
        yield from zip(matches.where(db, "seq = ?", [kept]), matches.where(db, "seq = ?", [moved]), strict=False)


def merge(db: Database, other: Group, into: Group, staying: Mapping[str, str]) -> int:
    """Says how many copies it binned. Where both changed, `staying` has the chosen copy's id, by the match's origin.

    A long history moves in batches, the matches in play last, so that other tables can save in between.
    If that is cut short, both groups are still there, and merging them again moves the rest.
    """
    order = "SELECT seq FROM matches WHERE group_id = ? ORDER BY status = 'playing', seq"
    waiting, binned = [seq for (seq,) in db.execute(order, [other.id])], 0
    with transaction(db):
        _move_rule_sets(db, other, into)
    while len(waiting) > _AT_A_TIME:
        with transaction(db):
            binned += _move_matches(db, other, into, waiting[:_AT_A_TIME], staying)
        del waiting[:_AT_A_TIME]
    with transaction(db):  # with whatever the other group has added meanwhile
        _move_rule_sets(db, other, into)
        binned += _move_matches(db, other, into, [seq for (seq,) in db.execute(order, [other.id])], staying)
        events.merge(db, other.id, into.id)
        groups.absorb(db, other, into)
    return binned


def _move_rule_sets(db: Database, other: Group, into: Group) -> None:
    for each in rule_sets.of_group(db, other.id):
        try:
            rule_sets.add_beside(db, into.id, each.name, each.table)
        except Malformed:
            raise Conflict(
                f"Together the groups have more than {rule_sets.MOST_GATHERED:,} sets of house rules, "
                "so they were not merged. Delete some first."
            ) from None
        rule_sets.delete(db, other.id, each.id)


def _move_matches(db: Database, other: Group, into: Group, some: list[int], staying: Mapping[str, str]) -> int:
    seqs = ", ".join(map(str, [0, *some]))
    pairs = list(copies_in_both(db, other, into, seqs))
    for kept, moved in pairs:
        kinship = copies.compare(kept, moved)
        moved_stays = kinship == "newer" or (kinship == "both" and staying.get(kept.origin) == moved.id)
        settled = copies.settled(moved, kept) if moved_stays else copies.settled(kept, moved)
        matches.save(db, *(replace(each, group_id=into.id) for each in settled))
    for table in ("matches", "listings"):
        db.execute(f"UPDATE {table} SET group_id = ? WHERE seq IN ({seqs}) AND +group_id = ?", [into.id, other.id])
    return len(pairs)
