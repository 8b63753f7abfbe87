"""Looking at a file, and importing it: all of its new matches, or none."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import BinaryIO

from sqlite_utils import Database

from ..game import limits
from ..game.match.model import Match
from ..game.problems import Conflict
from ..game.rules.table import Table
from ..game.typed.text import person
from ..storage import groups, rule_sets, staging
from ..storage.database import connect, transaction
from ..storage.groups import Group
from .files import read_matches
from .reading import GroupSettings, Reading

_SHOWN = 5


@dataclass
class Found:
    """Filled in as the file is read, so that it also shows progress, and what came before a problem."""

    new: int = 0
    skipped: int = 0  # the group has them already
    first: list[Match] = field(default_factory=list)  # of the new ones


def preview(file: BinaryIO, reading: Reading, found: Found, database: Path, group: Group) -> None:
    with closing(connect(database)) as db:
        for _ in _new_matches(file, reading, found, db, group):
            pass


def import_file(file: BinaryIO, reading: Reading, found: Found, database: Path, group: Group) -> None:
    with closing(connect(database)) as db:
        staging.stage(db, _new_matches(file, reading, found, db, group))
        with transaction(db):
            if (still := groups.with_key(db, group.key)) is None or still.id != group.id:
                raise Conflict("The group was merged, or its link replaced, meanwhile. Import the file again.")
            if reading.settings:
                _take_settings(db, still, reading.settings)
            added = staging.add_staged(db, group.id)
        found.new, found.skipped = added, found.skipped + found.new - added


def _new_matches(file: BinaryIO, reading: Reading, found: Found, db: Database, group: Group) -> Iterator[Match]:
    known = staging.origins(db, group.id)
    for match in read_matches(file, reading):
        if match.origin in known:
            found.skipped += 1
            continue
        found.new += 1
        if len(found.first) < _SHOWN:
            found.first.append(match)
        yield replace(match, group_id=group.id)


def _take_settings(db: Database, group: Group, settings: GroupSettings) -> None:
    """A group that has matches of its own keeps its name and its last rules."""
    if not staging.origins(db, group.id):
        groups.rename(db, group, settings.name or group.name)
        if settings.last_table:
            groups.remember_table(db, group.id, settings.last_table)
    for name, table in settings.rule_sets:
        _add_rule_set(db, group, name, table)


def _add_rule_set(db: Database, group: Group, name: str, table: Table) -> None:
    """Beside other rules of the same name, it is numbered."""
    taken = {person(each.name): each.table.as_json for each in rule_sets.of_group(db, group.id)}
    for number in count(1):
        free = name if number == 1 else f"{name[: limits.NAME - 6]} ({number})"
        if person(free) not in taken:
            rule_sets.save(db, group.id, free, table)
        if taken.get(person(free), table.as_json) == table.as_json:
            return
