"""A group's named sets of house rules, and the rules that it last played."""

from itertools import count
from typing import Any, NamedTuple

from sqlite_utils import Database

from ..game import limits
from ..game.editions.tables import read_table, table_from_json
from ..game.problems import Malformed, Problem
from ..game.rules.edition import Edition
from ..game.rules.table import Table
from ..game.typed.text import person
from ..game.words import quoted
from . import history, matches

MOST_GATHERED = 10 * limits.RULE_SETS  # by merging and importing, which must not fail at the usual limit
# A seating's other standards, such as its packs, only follow from the number of players.
_WHAT_A_TABLE_PLAYS_TO = ("target", "initial_melds", "canastas_to_go_out")


class RuleSet(NamedTuple):
    id: int
    name: str
    table: Table  # with the seating that it was written for

    @property
    def chosen(self) -> dict[str, Any]:
        """What it brings to any seating. Six who saved their standard 10,000 mean it for four as well."""
        table, usual = self.table, read_table(self.table.edition.key)
        idle = {"target": not table.target, "initial_melds": table.opens_by_hand}
        keys = (key for key in _WHAT_A_TABLE_PLAYS_TO if table.rules[key] != usual.rules[key] and not idle.get(key))
        return table.house_rules | {key: table.rules[key] for key in keys}

    def at(self, table: Table) -> Table:
        """These rules with that table's seating."""
        return table.under(self.chosen)


def of_group(db: Database, group_id: int) -> list[RuleSet]:
    rows = db.execute("SELECT id, name, table_json FROM rule_sets WHERE group_id = ? ORDER BY id", [group_id])
    return [RuleSet(set_id, name, table_from_json(table)) for set_id, name, table in rows]


def for_edition(db: Database, group_id: int, edition: Edition) -> list[RuleSet]:
    return [each for each in of_group(db, group_id) if each.table.edition is edition]


def named(db: Database, group_id: int, name: str) -> RuleSet | None:
    return next((each for each in of_group(db, group_id) if person(each.name) == person(name)), None)


def in_use(db: Database, group_id: int, table: Table) -> RuleSet | None:
    """The set that these house rules are. A match keeps its own copy, so it is known by what it holds."""
    sets = for_edition(db, group_id, table.edition) if table.house_rules else []
    return next((each for each in sets if each.at(table).house_rules == table.house_rules), None)


def last_played(db: Database, group_id: int, edition: str = "") -> Table:
    """The game, seating and rules of the latest match outside an event, or of that edition's. With none, standard."""
    wanted = history.Filter(None, edition=edition, outside_events=True)
    for listed, _ in history.page(db, group_id, wanted, "", 1):
        if match := matches.with_id(db, listed.id):
            return match.table
    return read_table(edition or None)


def save(db: Database, group_id: int, name: str, table: Table, set_id: int | None = None) -> None:
    """Adds a set, or changes the one with `set_id`. Saving the same set twice keeps one."""
    if not name:
        raise Malformed(Problem("Give these rules a name.", "set_name"))
    namesake = named(db, group_id, name)
    if namesake and set_id is None and namesake.table.as_json == table.as_json:
        return
    if namesake and namesake.id != set_id:
        raise Malformed(Problem(f"There is already a set called {quoted(name)}.", "set_name"))
    if set_id is None:
        _add(db, group_id, name, table, limits.RULE_SETS)
    else:
        db.execute("UPDATE rule_sets SET name = ?, table_json = ? WHERE id = ?", [name, table.as_json, set_id])


def add_beside(db: Database, group_id: int, name: str, table: Table) -> None:
    """For a set from another group. Beside other rules of the same name it is numbered; the same rules stay one."""
    taken = {person(each.name): each.table.as_json for each in of_group(db, group_id)}
    names = (name if number == 1 else f"{name[: limits.NAME - 7].rstrip()} ({number})" for number in count(1))
    free = next(each for each in names if taken.get(person(each), table.as_json) == table.as_json)
    if person(free) not in taken:
        _add(db, group_id, free, table, MOST_GATHERED)


def _add(db: Database, group_id: int, name: str, table: Table, most: int) -> None:
    if db.execute("SELECT count(*) FROM rule_sets WHERE group_id = ?", [group_id]).fetchone()[0] >= most:
        raise Malformed(Problem(f"A group keeps at most {most:,} sets. Delete one first.", "set_name"))
    db.execute("INSERT INTO rule_sets VALUES (NULL, ?, ?, ?)", [group_id, name, table.as_json])


def delete(db: Database, group_id: int, set_id: int) -> None:
    db.execute("DELETE FROM rule_sets WHERE group_id = ? AND id = ?", [group_id, set_id])
