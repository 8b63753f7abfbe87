"""Which match is being played, found from the indexes alone."""

from sqlite_utils import Database

_PLAYING = "binned = 0 AND status = 'playing'"


def owners(db: Database, match_id: str) -> tuple[int, str] | None:
    """The group and the watch key of that match, if it is being played."""
    row = db.execute(f"SELECT group_id, watch_key FROM matches WHERE id = ? AND {_PLAYING}", [match_id]).fetchone()
    return (row[0], row[1]) if row else None


def newest(db: Database, group_id: int) -> tuple[str, str, str] | None:
    """The id and date of the group's newest unfinished match, and the date of its newest of all."""
    row = db.execute(
        f"""SELECT id, played_at, (SELECT max(played_at) FROM matches WHERE group_id = :group AND binned = 0)
        FROM matches WHERE group_id = :group AND {_PLAYING} ORDER BY played_at DESC, seq DESC LIMIT 1""",
        {"group": group_id},
    ).fetchone()
    return (row[0], row[1], row[2]) if row else None


def unfinished(db: Database, group_id: int, most: int) -> list[str]:
    return _ids(db, _PLAYING, group_id, most)


def latest(db: Database, group_id: int) -> list[str]:
    return _ids(db, "binned = 0", group_id, 1)


def _ids(db: Database, clause: str, group_id: int, most: int) -> list[str]:
    select = f"SELECT id FROM matches WHERE group_id = ? AND {clause} ORDER BY played_at DESC, seq DESC LIMIT ?"
    return [match_id for (match_id,) in db.execute(select, [group_id, most])]
