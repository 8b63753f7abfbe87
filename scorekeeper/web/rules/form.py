"""Between the house-rule fields and a table. A rule's field is "rule.KEY", or "rule.KEY.PART" for its parts."""

from typing import Any

from ...game.editions import EDITIONS
from ...game.editions.tables import read_table
from ...game.problems import Malformed, Problem
from ...game.rules.kinds import MOST_STEPS, Prices, Rule
from ...game.rules.table import Table
from ...game.words import figure
from ..plumbing.forms import Fields


def standard_table(edition: str | None, seating: str | None) -> Table:
    """A seating that the edition lacks gives way to its usual one: the two are chosen one after the other."""
    game = read_table(edition).edition
    chosen = next((each for each in game.seatings if each.key == seating), game.seatings[0])
    return read_table(game.key, chosen.players, chosen.sides)


def as_fields(table: Table) -> dict[str, str]:
    fields = {"rules_for": f"{table.edition.key} {table.seating.key}"}
    for rule in table.settable:
        name, value = f"rule.{rule.key}", table.rules[rule.key]
        match rule.kind:
            case "flag":
                fields[name] = "yes" if value else ""
            case "prices":
                fields |= {f"{name}.{part}": str(price) for part, price in value.items()}
            case "series":
                fields |= {f"{name}.{place}": str(each) for place, each in enumerate(value or [])}
            case "extras" | "texts":
                pass
            case "steps":
                for place, (total, minimum) in enumerate(value):
                    fields |= {
                        f"{name}.{place}.from": "" if total is None else str(total),
                        f"{name}.{place}": str(minimum),
                    }
            case _:
                fields[name] = "" if value is None else str(value)
    return fields


def changed_rules(fields: Fields, table: Table) -> set[str]:
    """The keys of the rules whose fields are not as standard."""
    standard = as_fields(table.under({}))
    names = (name for name in {*standard, *fields} if name.startswith("rule."))
    return {name.split(".")[1] for name in names if fields.get(name, "") != standard.get(name, "")}


def table_shown(fields: Fields) -> Table:
    """The standard table that these fields were drawn for."""
    edition, _, seating = fields.get("rules_for", "").partition(" ")
    return standard_table(edition if edition in EDITIONS else None, seating)


def read_rules(fields: Fields, table: Table) -> Table:
    """The table's edition and seating, under the rules in the form."""
    rules = {rule.key: _raw_value(rule, fields) for rule in table.settable}
    read = table.with_rules(rules)
    if read.rules["hands"] and read.rules["target"] and read.differs("target"):
        message = (
            f"Target: the match ends after its number of hands, so {figure(read.rules['target'])} would not count."
        )
        raise Malformed(Problem(f"{message} Empty one of the two.", "target"))
    return read


def _raw_value(rule: Rule, fields: Fields) -> Any:
    def typed(part: str = "") -> str | None:
        return fields.get(f"rule.{rule.key}{part}", "").strip() or None

    if isinstance(rule, Prices):
        return {name: typed(f".{name}") for name in rule.names}
    match rule.kind:
        case "flag":
            return typed() is not None
        case "extras" | "texts":
            return []
        case "series":
            return [each for place in range(MOST_STEPS) if (each := typed(f".{place}"))]
        case "steps":
            steps = ([typed(f".{place}.from"), typed(f".{place}")] for place in range(MOST_STEPS))
            return [step for place, step in enumerate(steps) if any(step) or not place]
    return typed()
