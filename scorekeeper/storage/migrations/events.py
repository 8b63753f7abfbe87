"""Events: who came, and rounds of ordinary matches."""

from sqlite_utils import Database


def events_and_tables(db: Database) -> None:
    db.executescript("""
        CREATE TABLE events (
            id TEXT PRIMARY KEY,
            group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
            origin TEXT NOT NULL,
            watch_key TEXT NOT NULL UNIQUE,
            revision INTEGER NOT NULL,
            played_at TEXT NOT NULL,
            table_json TEXT NOT NULL,
            record TEXT NOT NULL,
            UNIQUE (group_id, origin)
        );
        -- The key in each table's link.
        CREATE TABLE event_tables (
            event_id TEXT NOT NULL REFERENCES events ON DELETE CASCADE,
            number INTEGER NOT NULL,
            key TEXT NOT NULL UNIQUE,
            PRIMARY KEY (event_id, number)
        ) WITHOUT ROWID;
        -- Rewritten from the record. A match is known by its origin, which outlasts an export and a merge.
        CREATE TABLE event_matches (
            group_id INTEGER NOT NULL,
            origin TEXT NOT NULL,
            event_id TEXT NOT NULL REFERENCES events ON DELETE CASCADE,
            round INTEGER NOT NULL,
            number INTEGER NOT NULL,
            PRIMARY KEY (group_id, origin)
        ) WITHOUT ROWID;
        CREATE INDEX event_matches_by_table ON event_matches (event_id, number, round);
    """)
