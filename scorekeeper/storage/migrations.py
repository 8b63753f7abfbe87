"""The schema. A released migration is never edited: add another below it."""

import secrets

from sqlite_utils import Database, Migrations

from ..game.match import new_key

migrations = Migrations("scorekeeper")


@migrations()
def groups_and_matches(db: Database) -> None:
    db.executescript("""
        CREATE TABLE server (cookie_key TEXT NOT NULL);
        CREATE TABLE groups (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            key TEXT NOT NULL UNIQUE,
            name TEXT NOT NULL,
            home INTEGER NOT NULL DEFAULT 0,
            entered INTEGER NOT NULL DEFAULT 0,
            last_table TEXT
        );
        CREATE TABLE merged_keys (
            key TEXT PRIMARY KEY,
            group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE
        );
        CREATE TABLE rule_sets (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
            name TEXT NOT NULL,
            table_json TEXT NOT NULL
        );
        CREATE INDEX rule_sets_of_group ON rule_sets (group_id);
        CREATE TABLE matches (
            seq INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
            origin TEXT NOT NULL,
            watch_key TEXT NOT NULL UNIQUE,
            revision INTEGER NOT NULL,
            edition TEXT NOT NULL,
            status TEXT NOT NULL,
            binned INTEGER NOT NULL,
            played_at TEXT NOT NULL,
            summary TEXT NOT NULL,
            table_json TEXT NOT NULL,
            record TEXT NOT NULL
        );
        CREATE INDEX matches_by_date ON matches (group_id, binned, played_at);
        CREATE INDEX matches_by_status ON matches (group_id, binned, status, played_at);
        CREATE INDEX matches_by_origin ON matches (group_id, origin);
        CREATE TABLE seats (
            match_id TEXT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
            player TEXT NOT NULL,
            side INTEGER NOT NULL,
            PRIMARY KEY (match_id, player)
        ) WITHOUT ROWID;
        CREATE TABLE requests (
            match_id TEXT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
            request_id TEXT NOT NULL,
            PRIMARY KEY (match_id, request_id)
        ) WITHOUT ROWID;
    """)
    db.table("server").insert({"cookie_key": secrets.token_hex(32)})
    db.table("groups").insert({"key": new_key(), "name": "Our table", "home": True})
