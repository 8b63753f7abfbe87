"""What each import did, so that it can be taken back."""

from sqlite_utils import Database


def undoable_imports(db: Database) -> None:
    db.executescript("""
        CREATE TABLE imports (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
            name TEXT NOT NULL,
            at TEXT NOT NULL,
            added INTEGER NOT NULL,
            updated INTEGER NOT NULL,
            whole INTEGER NOT NULL DEFAULT 0 -- 0 while it is being written or taken back
        );
        CREATE INDEX imports_of_group ON imports (group_id, whole);
        CREATE TABLE imported_matches (
            import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
            match_id TEXT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
            revision INTEGER NOT NULL, -- as the import left it
            before TEXT -- the whole match that it replaced
        );
        CREATE INDEX imported_by_import ON imported_matches (import_id);
        CREATE INDEX imported_by_match ON imported_matches (match_id);
        CREATE TABLE imported_others (
            import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
            kind TEXT NOT NULL, -- the group's name, a rule set or an event
            note TEXT NOT NULL -- what it takes to put that back
        );
        CREATE INDEX imported_others_by_import ON imported_others (import_id);
    """)
