"""A group's named sets of house rules."""

from typing import NamedTuple

from sqlite_utils import Database

from ..game import limits
from ..game.editions.tables import table_from_json
from ..game.problems import Malformed, Problem
from ..game.rules.edition import Edition
from ..game.rules.table import Table
from ..game.typed.text import person
from ..game.words import quoted


class RuleSet(NamedTuple):
    id: int
    name: str
    table: Table


def of_group(db: Database, group_id: int) -> list[RuleSet]:
    rows = db.execute("SELECT id, name, table_json FROM rule_sets WHERE group_id = ? ORDER BY id", [group_id])
    return [RuleSet(set_id, name, table_from_json(table)) for set_id, name, table in rows]


def for_edition(db: Database, group_id: int, edition: Edition) -> list[RuleSet]:
    return [each for each in of_group(db, group_id) if each.table.edition is edition]


def save(db: Database, group_id: int, name: str, table: Table, set_id: int | None = None) -> None:
    """Adds a set, or changes the one with `set_id`. Saving the same set twice keeps one."""
    others = [each for each in of_group(db, group_id) if each.id != set_id]
    namesake = next((each for each in others if person(each.name) == person(name)), None)
    if namesake and namesake.table.as_json == table.as_json and set_id is None:
        return
    if namesake or not name:
        why = f"There is already a set called {quoted(name)}." if name else "Give these rules a name."
        raise Malformed(Problem(why, "set_name"))
    if len(others) >= limits.RULE_SETS and set_id is None:
        raise Malformed(Problem(f"A group keeps at most {limits.RULE_SETS} sets. Delete one first.", "set_name"))
    db.execute("INSERT OR REPLACE INTO rule_sets VALUES (?, ?, ?, ?)", [set_id, group_id, name, table.as_json])


def delete(db: Database, group_id: int, set_id: int) -> None:
    db.execute("DELETE FROM rule_sets WHERE group_id = ? AND id = ?", [group_id, set_id])
