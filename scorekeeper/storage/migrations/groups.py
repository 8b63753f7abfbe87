"""Drops a group's `entered` and `last_table`, which nothing reads."""

from sqlite_utils import Database


def groups_by_link_only(db: Database) -> None:
    db.table("groups").transform(drop={"entered", "last_table"})  # DROP COLUMN would need SQLite 3.35
