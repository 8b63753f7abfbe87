"""A file between its upload and its import, and the work being done on it in the background."""

import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Mapping
from logging import Logger
from pathlib import Path
from typing import IO, BinaryIO

from flask import abort, current_app

from ...game.match.model import new_key
from ...game.problems import Problem, Refusal
from ...storage.groups import Group
from ...transfer.importing import Found, import_file, preview
from ...transfer.reading import Reading
from ..plumbing.errors import storage_trouble

SECONDS_KEPT = 3600
MOST_KEPT = 20
MOST_FOR_A_GROUP = 3
_lock = threading.Lock()


def private_copy(stream: IO[bytes]) -> BinaryIO:
    """Readable by its owner alone, and nameless, so that not even a crash leaves it behind."""
    file = tempfile.TemporaryFile(dir=current_app.extensions["store"].folder)  # noqa: SIM115
    try:
        shutil.copyfileobj(stream, file)
        file.flush()
    except OSError:
        abort(503, "Nothing was stored, because the computer's disk is full. Free some space on it.")
    return file


class Job:
    """One preview, or the import itself."""

    def __init__(self, upload: "Upload", options: Mapping[str, str], storing: bool) -> None:
        self.reading, self.found, self.storing = Reading(options), Found(), storing
        self.problems: list[Problem] = []
        self.failed = False  # through no fault of the file's, so it can be tried again
        self.done = threading.Event()
        arguments = upload, current_app.extensions["store"].path, current_app.logger
        threading.Thread(target=self._run, args=arguments, daemon=True).start()

    def _run(self, upload: "Upload", database: Path, log: Logger) -> None:
        try:
            (import_file if self.storing else preview)(upload.file, self.reading, self.found, database, upload.group)
            if self.storing:
                upload.file.close()
        except Refusal as refusal:
            self.problems = refusal.problems
        except sqlite3.OperationalError as error:
            self.problems, self.failed = [Problem(storage_trouble(error))], True
        except Exception:
            if not upload.file.closed:  # as it is when the import is cancelled
                log.exception("An import failed")
            self.problems = [Problem("Something went wrong. Nothing was stored.")]
        finally:
            self.done.set()

    @property
    def stored(self) -> bool:
        return self.storing and self.done.is_set() and not self.problems


class Upload:
    def __init__(self, stream: IO[bytes], name: str, group: Group) -> None:
        self.id, self.name, self.group, self.file = new_key(), name, group, private_copy(stream)
        self.job = Job(self, {}, storing=False)
        self._kept = kept()
        self._expiry = threading.Timer(SECONDS_KEPT, self.discard)
        self._expiry.daemon = True
        self._expiry.start()
        with _lock:
            earlier = list(self._kept.values())
            self._kept[self.id] = self
        own = [each for each in earlier if each.group.id == group.id]
        for oldest in own[: 1 - MOST_FOR_A_GROUP] or earlier[: 1 - MOST_KEPT]:
            oldest.discard()

    def start(self, options: Mapping[str, str], storing: bool) -> None:
        """Does nothing while the file is being read, or once it is imported: a double tap is harmless."""
        with _lock:
            if self.job.done.is_set() and not self.job.stored:
                self.job = Job(self, options, storing)

    def discard(self) -> None:
        self._kept.pop(self.id, None)
        self._expiry.cancel()
        self.file.close()


def kept() -> dict[str, Upload]:
    """Oldest first."""
    uploads: dict[str, Upload] = current_app.extensions.setdefault("uploads", {})
    return uploads
