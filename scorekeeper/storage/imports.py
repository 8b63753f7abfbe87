"""Writing an import, and taking one back, without keeping the tables in play waiting.

Both go in short transactions, and a journal notes each change. An import that is not yet `whole` is shown to nobody,
and is taken back if anything stops it. The caller holds the group's turn at heavy work.
"""

import json
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple, TypeVar

from sqlite_utils import Database

from ..game.editions.tables import table_from_json
from ..game.events.model import Event
from ..game.match.model import Match, new_id, new_key, now
from ..game.problems import Conflict
from ..game.rules.table import Table
from . import events, match_json, matches, rule_sets
from .database import transaction

SECONDS_A_BATCH = 0.15
_JOURNALS = ("matches", "others")
T = TypeVar("T")
Write = Callable[[Database, "Import"], object]


class Import(NamedTuple):
    id: int
    group_id: int
    name: str
    at: str
    added: int
    updated: int


def latest(db: Database, group_id: int, most: int = -1, whole: bool = True) -> list[Import]:
    select = f"SELECT {', '.join(Import._fields)} FROM imports WHERE group_id = ? AND whole = ?"
    return [Import(*row) for row in db.execute(f"{select} ORDER BY id DESC LIMIT ?", [group_id, whole, most])]


def origins(db: Database, group_id: int) -> dict[str, list[str]]:
    """The ids of the matches of each origin, those in the bin last."""
    found: dict[str, list[str]] = {}
    for origin, match_id in db.execute("SELECT origin, id FROM matches WHERE group_id = ? ORDER BY binned", [group_id]):
        found.setdefault(origin, []).append(match_id)
    return found


def stored(db: Database, ids: Iterable[str]) -> Iterator[Match]:
    """Not through the cache, which is for the matches in play."""
    return (match for each in ids for match in list(matches.where(db, "id = ?", [each])))


def packed(match: Match) -> str:
    """The whole match on one line."""
    beside = {name: getattr(match, name) for name in matches.OWN_COLUMNS}
    return "\t".join([json.dumps(beside), match.table.as_json, match_json.written(match)])


def unpacked(line: str) -> Match:
    beside, table, record = line.split("\t")
    return Match(table_from_json(table), **json.loads(beside), **match_json.read(record))


def write(db: Database, group_id: int, name: str, added: int, updated: int, writes: Iterable[Write]) -> int | None:
    """All of them, or none. Gives its id, unless it changed nothing."""
    with transaction(db):
        values = group_id, name, now(), added, updated
        row = db.execute("INSERT INTO imports (group_id, name, at, added, updated) VALUES (?, ?, ?, ?, ?)", values)
    this = Import(row.lastrowid or 0, *values)
    try:
        _in_batches(db, (each(db, this) for each in writes))
        with transaction(db):
            journals = (f"EXISTS (SELECT 1 FROM imported_{each} WHERE import_id = :id)" for each in _JOURNALS)
            db.execute(f"UPDATE imports SET whole = {' OR '.join(journals)} WHERE id = :id", {"id": this.id})
    finally:
        recover(db, group_id)
    return next((each.id for each in latest(db, group_id, 1) if each.id == this.id), None)


def put_match(match: Match, replaces: int | None, db: Database, this: Import) -> None:
    """`replaces` is the revision of the copy that was compared with it, or None for a new match."""
    before = next(stored(db, [match.id]), None)
    if replaces != (before.revision if before else None):
        raise Conflict("A match in the file was changed here meanwhile, so nothing was stored. Import it again.")
    matches.save(db, replace(match, watch_key=(before or match).watch_key))
    noted = [this.id, match.id, match.revision, before and packed(before)]
    db.execute("INSERT INTO imported_matches VALUES (?, ?, ?, ?)", noted)


def put_name(name: str, db: Database, this: Import) -> None:
    (before,) = db.execute("SELECT name FROM groups WHERE id = ?", [this.group_id]).fetchone()
    if name != before:
        db.execute("UPDATE groups SET name = ? WHERE id = ?", [name, this.group_id])
        _note(db, this, "name", json.dumps([before, name]))


def put_rule_set(name: str, table: Table, db: Database, this: Import) -> None:
    (last,) = db.execute("SELECT coalesce(max(id), 0) FROM rule_sets").fetchone()
    rule_sets.add_beside(db, this.group_id, name, table)
    for added in db.execute("SELECT id, table_json FROM rule_sets WHERE id > ?", [last]).fetchall():
        _note(db, this, "rule set", json.dumps(added))


def put_event(event: Event, db: Database, this: Import) -> None:
    if note := events.bring(db, replace(event, group_id=this.group_id)):
        _note(db, this, "event", note)


def undo(db: Database, this: Import) -> int:
    """Says how many matches stay as they are, because they have been changed since."""
    with transaction(db):
        db.execute("UPDATE imports SET whole = 0 WHERE id = ?", [this.id])
    return sum(_in_batches(db, _taking_back(db, this)))


def recover(db: Database, group_id: int) -> None:
    """Takes back whatever was cut short, even by a crash."""
    for each in latest(db, group_id, whole=False):
        undo(db, each)


def _taking_back(db: Database, this: Import) -> Iterator[bool]:
    """The latest change first. Each leaves the journal as it is taken back, so this can be begun again."""
    ways: tuple[Callable[..., object], ...] = _take_back_match, _take_back_other
    for journal, take_back in zip(_JOURNALS, ways, strict=True):
        select = f"SELECT rowid, * FROM imported_{journal} WHERE import_id = ? ORDER BY rowid DESC LIMIT 1"
        while row := db.execute(select, [this.id]).fetchone():
            db.execute(f"DELETE FROM imported_{journal} WHERE rowid = ?", [row[0]])
            yield bool(take_back(db, this, *row[2:]))
    db.execute("DELETE FROM imports WHERE id = ?", [this.id])


def _take_back_match(db: Database, this: Import, match_id: str, revision: int, before: str | None) -> bool:
    """True if it has to stay. The copy that it replaced, which may be the only one, then goes to the bin."""
    (match,) = stored(db, [match_id])
    if match.revision != revision:
        if before:
            matches.save(db, replace(unpacked(before), id=new_id(), origin=new_id(), watch_key=new_key(), binned=True))
        return True
    if before:
        matches.save(db, replace(unpacked(before), watch_key=match.watch_key))  # the link may have been replaced
    else:
        matches.erase(db, match)
    return False


def _take_back_other(db: Database, this: Import, kind: str, note: str) -> None:
    if kind == "name":
        db.execute("UPDATE groups SET name = ? WHERE name = ? AND id = ?", [*json.loads(note), this.group_id])
    elif kind == "rule set":
        db.execute("DELETE FROM rule_sets WHERE id = ? AND table_json = ?", json.loads(note))
    else:
        events.take_back(db, this.group_id, note)


def _note(db: Database, this: Import, kind: str, note: str) -> None:
    db.execute("INSERT INTO imported_others VALUES (?, ?, ?)", [this.id, kind, note])


def _in_batches(db: Database, steps: Iterator[T]) -> list[T]:
    """Each step is taken as it is drawn, inside a transaction."""
    results: list[T] = []
    while True:
        with transaction(db):
            until = time.monotonic() + SECONDS_A_BATCH
            for result in steps:
                results.append(result)
                if time.monotonic() > until:
                    break
            else:
                return results
