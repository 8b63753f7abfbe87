"""The rules that a new match starts from: standard, a named set or last time's, with what was typed on top.

The choice is a field of the form, so it holds whether or not the page was drawn again for it.
"""

from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from ...game.rules.table import Table
from ...storage import rule_sets
from ..plumbing.access import db
from ..plumbing.forms import Fields
from ..rules.form import added_rows, as_fields, table_shown


class Offer(NamedTuple):
    name: str
    table: Table


def offers(group_id: int, standard: Table) -> tuple[dict[str, Offer], str]:
    """By their keys, with the key of the rules that the group last played this game by."""
    last = rule_sets.last_played(db(), group_id, standard.edition.key)
    found, usual = {"standard": Offer("Standard", standard)}, "standard"
    if in_use := rule_sets.in_use(db(), group_id, last):
        usual = str(in_use.id)
    elif last.house_rules:
        found[usual := "last"] = Offer("As last time", standard.under(last.house_rules))
    sets = rule_sets.for_edition(db(), group_id, standard.edition)
    return found | {str(each.id): Offer(each.name, each.at(standard)) for each in sets}, usual


def first_fields(group_id: int, standard: Table) -> dict[str, str]:
    found, usual = offers(group_id, standard)
    return _fields(usual, as_fields(found[usual].table), {})


def fields_for(group_id: int, standard: Table, form: Fields) -> dict[str, str]:
    """The rule fields for the game, seating and set that the form now names."""
    drawn = table_shown(form)
    if drawn.edition is not standard.edition:  # figures belong to their game, but the table's own scores do not
        return first_fields(group_id, standard) | added_rows(form)
    old = dict(parse_qsl(form.get("drawn_rules", ""))) or as_fields(drawn)
    still_typed = form.get("still_typed", "").split()
    sent = {name: form.get(name, "") for name in (*old, *form) if name.startswith("rule.")}
    typed = {name: value for name, value in sent.items() if value != old.get(name, "") or name in still_typed}
    found, _ = offers(group_id, standard)
    key = form.get("rule_set", "standard")
    new = as_fields(found[key].table if key in found else standard)
    is_as_drawn = key == form.get("drawn_set") and drawn.seating is standard.seating
    if "untype" in form:
        typed = {}
    elif is_as_drawn or key not in found:  # what was shown holds, whatever another phone has done to the set
        typed |= {name: sent.get(name, "") for name in (*new, *old) if new.get(name, "") != old.get(name, "")}
        typed.pop("rules_for", None)
    return _fields(key if key in found else "standard", new, typed)


def _fields(key: str, base: Fields, typed: Fields) -> dict[str, str]:
    # What was typed may happen to be standard for this seating, and must outlast it.
    still_typed = " ".join(name for name, value in typed.items() if base.get(name, "") == value)
    return {
        **base,
        **typed,
        "rule_set": key,
        "drawn_set": key,
        "drawn_rules": urlencode(base),
        "still_typed": still_typed,
    }
