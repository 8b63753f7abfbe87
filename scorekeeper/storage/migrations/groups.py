"""Only a link opens a group now, and its next rules come from its latest match."""

from sqlite_utils import Database


def groups_by_link_only(db: Database) -> None:
    db.table("groups").transform(drop={"entered", "last_table"})  # DROP COLUMN would need SQLite 3.35
