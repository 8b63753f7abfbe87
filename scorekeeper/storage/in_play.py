"""Which match is being played, found from the indexes alone."""

from sqlite_utils import Database

_PLAYING = "binned = 0 AND status = 'playing'"
AT_AN_EVENT = """EXISTS (
    SELECT 1 FROM event_matches AS e WHERE e.group_id = matches.group_id AND e.origin = matches.origin)"""


def owners(db: Database, match_id: str) -> tuple[int, str] | None:
    """The group and the watch key of that match, if it is being played."""
    row = db.execute(f"SELECT group_id, watch_key FROM matches WHERE id = ? AND {_PLAYING}", [match_id]).fetchone()
    return (row[0], row[1]) if row else None


def unfinished(db: Database, group_id: int, most: int) -> dict[str, str]:
    return _newest(db, _PLAYING, group_id, most)


def latest(db: Database, group_id: int, most: int = 1) -> dict[str, str]:
    return _newest(db, "binned = 0", group_id, most)


def _newest(db: Database, clause: str, group_id: int, most: int) -> dict[str, str]:
    """When each was played, by its id. An event's matches are left out, since the event lists them."""
    select = f"""SELECT id, played_at FROM matches WHERE group_id = ? AND {clause} AND NOT {AT_AN_EVENT}
        ORDER BY played_at DESC, seq DESC LIMIT ?"""
    return dict(db.execute(select, [group_id, most]))
