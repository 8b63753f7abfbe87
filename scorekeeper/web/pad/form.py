"""Between the pad's fields and entries. A side's fields are named "s0.melded", "s0.melded.50" and so on."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from flask import request

from ...game import limits
from ...game.checks.malformed import read_entry
from ...game.entry import TYPED, Entry
from ...game.match.pad import Pad, moved
from ...game.problems import Findings, Malformed, Problem
from ...game.rules.item import Item
from ...game.rules.table import Table
from ...game.typed.numbers import read_sum
from ..plumbing.forms import Fields


def posted() -> dict[str, str]:
    """A count has buttons and a box for larger numbers under one name. The box wins if it is filled."""
    filled = ((name, value.strip()) for name, value in request.form.items(multi=True))
    return {name: value for name, value in filled if value}


def read_pad(hand_id: int, table: Table) -> Pad:
    fields, found, entries = posted(), Findings(), []
    sides = range(table.seating.sides)
    for side in sides:
        with found.at(side=side):
            entries.append(read_side(fields, side, table))
    found.refuse_any()
    half, meant = request.args.get("half", type=int), request.args.get("meant", type=int)
    seen = {side: request.form.get(f"s{side}.seen", 0, type=int) for side in sides}
    if half is not None and meant is not None and half in sides and meant in sides:  # it was typed on the wrong tab
        entries, half, seen = moved(entries, half, meant, table), meant, {}
    return Pad(
        hand_id,
        entries,
        version=request.form.get("version", type=int),
        seen=seen,
        seen_one_side={
            item.key: request.form.get(f"{item.key}.seen", -1, type=int)
            for item in table.items
            if item.input == "one_side"
        },
        overrule=request.args.get("overrule", type=int),
        half=half if half in sides else None,
        anyway="anyway" in request.args,
        keep_theirs="keep_theirs" in request.args,
    )


def read_side(fields: Fields, side: int, table: Table) -> Entry:
    found, raw = Findings(), {}
    for item in table.item.values():
        with found.at(item.key, label=item.label):
            raw[item.key] = _raw_value(item, fields, side)
    if raw["net_cards"] is not None:
        melded = fields.get(f"s{side}.net_cards.melded")
        if melded is None:
            found.append(Problem("Say whether this side melded: its red 3s depend on it.", "net_cards"))
        elif melded == "no" and not raw["in_hand"]:
            raw["in_hand"], raw["net_cards"] = fields[f"s{side}.net_cards"].lstrip("-−–"), None
    with found.at():
        entry = read_entry(raw, table, stored=True)  # its cells may date from before a change of rules
    found.refuse_any()
    return entry


def _raw_value(item: Item, fields: Fields, side: int) -> Any:
    name = f"s{side}.{item.key}"
    typed = fields.get(name)
    match item.input:
        case "flag":
            return typed is not None
        case "one_side":
            return fields.get(item.key) == str(side)
        case "cards":
            counts = {value: count for value, count in counted_values(fields, name).items() if count != "0"}
            if counts and typed:
                raise Malformed("Give counts or points, not both.")
            return counts or typed
        case "signed" if typed and fields.get(f"{name}.sign") == "minus" and not typed.startswith("+"):
            with suppress(Malformed):  # it is reported as it was typed
                if read_sum(typed, -limits.POINTS, limits.POINTS) > 0:
                    parts = (read_sum(part, -limits.POINTS, limits.POINTS) for part in typed.split("+") if part.strip())
                    return "+".join(str(-part) for part in parts)
    return typed


def counted_values(fields: Fields, name: str) -> dict[str, str]:
    cell = re.compile(rf"{re.escape(name)}\.([1-9][0-9]{{0,4}})")
    return {found[1]: count for key, count in fields.items() if (found := cell.fullmatch(key))}


def as_fields(entries: Sequence[Entry], table: Table) -> dict[str, str]:
    """What reopens a hand as it was entered."""
    fields = {}
    for side, entry in enumerate(entries):
        for key, item in table.item.items():
            if key not in entry:
                continue
            name, value = f"s{side}.{key}", entry[key]
            text = str(entry.get(TYPED + key, value))
            if item.input == "one_side":
                fields[key] = str(side)
            elif isinstance(value, dict):
                fields |= {f"{name}.{worth}": str(count) for worth, count in value.items()}
            elif item.input == "signed":
                minus = all(part.startswith("-") for part in text.split("+"))
                fields[name] = text.replace("-", "") if minus else text
                fields[f"{name}.sign"] = "minus" if minus else "plus"
                fields |= {f"{name}.melded": "yes"} if key == "net_cards" else {}
            else:
                fields[name] = "yes" if item.input == "flag" else text
    return fields
