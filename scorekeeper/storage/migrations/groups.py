"""Only a link opens a group now, and its next rules come from its latest match."""

from sqlite_utils import Database


def groups_by_link_only(db: Database) -> None:
    for column in ("entered", "last_table"):
        db.execute(f"ALTER TABLE groups DROP COLUMN {column}")
