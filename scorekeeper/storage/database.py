"""Opening the database, writing to it safely, and copying it."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlite_utils import Database

from . import matches
from .migrations import migrations

FILE_NAME = "scorekeeper.db"
SECONDS_TO_WAIT_FOR_A_LOCK = 4
_next_to_write = threading.Lock()


class NewerDatabase(Exception):
    """A later release has migrated it, and this one might damage it."""


def connect(path: Path) -> Database:
    db = Database(sqlite3.connect(path, timeout=SECONDS_TO_WAIT_FOR_A_LOCK), execute_plugins=False)
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA cache_size = -512")  # kB, for each thread; the system caches the file anyway
    db.execute("PRAGMA secure_delete = ON")  # an erased match leaves nothing in the file
    return db


@contextmanager
def transaction(db: Database) -> Iterator[None]:
    """Takes the write lock first: a transaction that reads and then writes fails when others are at work."""
    # SQLite's waiters only look now and then. Without a queue, work done in batches would never let one in.
    queued = _next_to_write.acquire(timeout=SECONDS_TO_WAIT_FOR_A_LOCK)
    try:
        db.execute("BEGIN IMMEDIATE")
    finally:
        if queued:
            _next_to_write.release()
    try:
        yield
        db.commit()
    finally:
        db.rollback()


class Store:
    """A data folder, brought up to date, with one connection for each thread that asks."""

    def __init__(self, folder: Path, shared: bool = True) -> None:
        """One that is not `shared` between threads needs no write-ahead log, which a browser cannot keep."""
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder = folder
        self.path = folder / FILE_NAME
        self._threads = threading.local()
        self.path.touch(mode=0o600)  # SQLite gives its side files the same mode
        self.path.chmod(0o600)
        with closing(connect(self.path)) as db:
            self._migrate(db, shared)

    @property
    def db(self) -> Database:
        # Kept open: closing the last connection would checkpoint the log on every request.
        if not hasattr(self._threads, "db"):
            self._threads.db = connect(self.path)
        db: Database = self._threads.db
        return db

    def _migrate(self, db: Database, shared: bool) -> None:
        applied = {migration.name for migration in migrations.applied(db)}
        if applied - {migration.name for migration in migrations.pending(Database(memory=True))}:
            raise NewerDatabase(f"{self.path} was written by a newer scorekeeper. Upgrade this one to open it.")
        if shared:
            db.enable_wal()
        if not migrations.pending(db):
            return
        if applied:
            back_up(self.path, self.folder / f"before-upgrade-{datetime.now(UTC):%Y%m%d-%H%M%S}.db")
        db.execute("PRAGMA foreign_keys = OFF")  # or rebuilding a table would delete its children
        with transaction(db):
            migrations.apply(db)
            matches.derive_again(db)
            if db.execute("PRAGMA foreign_key_check").fetchone():
                raise sqlite3.IntegrityError("a migration broke a foreign key, so it was undone")


def back_up(database: Path, copy: Path) -> None:
    """A consistent copy, even while serving. A failed one leaves any earlier copy as it was."""
    partial = copy.with_name(f".{copy.name}.{os.getpid()}.partial")
    partial.touch(mode=0o600)
    try:
        with closing(connect(database)) as db:
            db.execute("VACUUM INTO ?", [str(partial)])
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        partial.replace(copy)
    finally:
        partial.unlink(missing_ok=True)
