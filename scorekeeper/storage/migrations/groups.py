"""Only a link opens a group now, so it no longer matters whether anyone has entered one."""

from sqlite_utils import Database


def groups_by_link_only(db: Database) -> None:
    db.execute("ALTER TABLE groups DROP COLUMN entered")
