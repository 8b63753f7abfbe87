"""Whose rules the referee and the initial-meld page follow, and what their links carry from page to page."""

from typing import Any, NamedTuple

from flask import Blueprint, g, request

from ...game import limits
from ...game.editions import EDITIONS
from ...game.editions.tables import read_table
from ...game.match.model import Match
from ...game.rules.table import Table
from ...game.typed.fields import read_choice
from ..plumbing.access import is_member, my_groups
from ..plumbing.in_view import match_in_view


class Following(NamedTuple):
    table: Table
    carried: dict[str, str]
    match: Match | None = None  # to go back to
    tonight: bool = False  # the rules are that match's
    group_name: str = ""  # set if the rules are the ones that this group last played


def chosen_table() -> Table | None:
    """The standard rules of ?edition= and ?seating=, if either is given."""
    edition, seats = request.args.get("edition") or None, request.args.get("seating")
    if not seats:
        return read_table(edition) if edition else None
    seatings = {seating.key: seating for seating in read_table(edition).edition.seatings}
    seating = seatings[read_choice(seats, seatings)]
    return read_table(edition, seating.players, seating.sides)


def following() -> Following:
    """A chosen edition; else the match in view; else the group's last rules; else standard Classic."""
    match, chosen = match_in_view(), chosen_table()
    carried = {name: request.args[name] for name in ("edition", "seating") if request.args.get(name)}
    if match:
        carried["match"] = match.id
        if is_member(match.group_id) and 0 < request.args.get("hand", 0, type=int) <= limits.TOTAL:
            carried["hand"] = str(int(request.args["hand"]))
    g.carried = carried
    if chosen:
        return Following(chosen, carried, match)
    if match:
        return Following(match.table, carried, match, tonight=True)
    if my_groups() and (group := my_groups()[0]).last_table:
        return Following(group.table, carried, group_name=group.name)
    return Following(read_table(), carried)


def follow(blueprint: Blueprint) -> None:
    """Every link to these pages, the header's too, then keeps the match, the hand and the edition."""

    @blueprint.url_defaults
    def carry(endpoint: str, values: dict[str, Any]) -> None:
        for name, value in g.get("carried", {}).items():
            values.setdefault(name, value)

    blueprint.context_processor(lambda: {"editions": EDITIONS.values()})
