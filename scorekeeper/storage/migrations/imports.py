"""What each import did, so that it can be taken back."""

from sqlite_utils import Database


def undoable_imports(db: Database) -> None:
    db.executescript("""
        CREATE TABLE imports (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
            name TEXT NOT NULL,
            at TEXT NOT NULL,
            whole INTEGER NOT NULL DEFAULT 0, -- 0 while it is being written or taken back
            added INTEGER NOT NULL DEFAULT 0,
            updated INTEGER NOT NULL DEFAULT 0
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
        -- Whatever else it wrote: the statement that takes each change back.
        CREATE TABLE imported_settings (
            import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
            statement TEXT NOT NULL,
            arguments TEXT NOT NULL
        );
        CREATE INDEX imported_settings_by_import ON imported_settings (import_id);
    """)
