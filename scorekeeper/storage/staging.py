"""Adding thousands of matches at once, without keeping the tables in play waiting.

Replaying and encoding them takes seconds, so that is done first, into temporary tables that need no lock.
Only the copy across holds the write lock.
"""

from collections.abc import Iterable

from sqlite_utils import Database

from ..game.match.model import Match
from . import matches

_TABLES = ("matches", "listings")  # all that `matches.save` writes; `seq` ties them together


def stage(db: Database, new: Iterable[Match]) -> None:
    """`db` is a connection of the caller's own: from here on, its temporary tables hide the real ones."""
    db.execute("PRAGMA foreign_keys = OFF")  # the groups are not among them
    db.execute("PRAGMA temp_store = FILE")
    for table in _TABLES:
        (create,) = db.execute("SELECT sql FROM main.sqlite_master WHERE name = ?", [table]).fetchone()
        db.execute(create.replace("CREATE TABLE", "CREATE TEMP TABLE", 1))
    db.execute("BEGIN")
    for match in new:
        matches.save(db, match)
    db.commit()
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA main.cache_size = -16000")


def origins(db: Database, group_id: int) -> set[str]:
    return {origin for (origin,) in db.execute("SELECT origin FROM main.matches WHERE group_id = ?", [group_id])}


def add_staged(db: Database, group_id: int) -> int:
    """Inside a `transaction`. Says how many were added: another import may have brought some since they were staged."""
    new = """SELECT seq FROM temp.matches AS staged WHERE NOT EXISTS (
        SELECT 1 FROM main.matches WHERE group_id = :group AND origin = staged.origin)"""
    db.execute(f"CREATE TEMP TABLE adding AS {new}", {"group": group_id})
    (last,) = db.execute("SELECT coalesce(max(seq), 0) FROM main.matches").fetchone()
    for table in _TABLES:
        columns = [name for _, name, *_ in db.execute(f"PRAGMA temp.table_info({table})")]
        values = ", ".join("seq + :last" if column == "seq" else column for column in columns)
        db.execute(f"INSERT INTO main.{table} SELECT {values} FROM temp.{table} WHERE seq IN adding", {"last": last})
    return int(db.execute("SELECT count(*) FROM adding").fetchone()[0])
