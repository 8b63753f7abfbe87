"""Starting a match, and changing its names and seats."""

import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from ...game import limits
from ...game.editions import EDITIONS
from ...game.editions.tables import read_table
from ...game.match import changes
from ...game.match.model import Match, new_id
from ...game.match.seats import has_other_pairings, read_sides, seats
from ...game.match.seats import rematch as next_match
from ...game.problems import Findings, Malformed
from ...game.rules.table import Table
from ...game.typed.text import read_text
from ...storage import groups, matches, rule_sets
from ...storage.database import transaction
from ..groups.new_groups import group_to_play_in
from ..plumbing.access import changing, db, my_groups, my_match
from ..plumbing.forms import Page, as_shown, by_field, edits_to
from ..plumbing.in_view import look_at
from ..rules import form as rules_form
from . import sides_form

blueprint = Blueprint("setup", __name__)
blueprint.add_app_template_global(seats)
blueprint.add_app_template_global(has_other_pairings)


def _unnamed(table: Table) -> Match:
    return Match(table, read_sides(None, table))


def _group_id() -> int:
    """0, which no group has, for a visitor."""
    return my_groups()[0].id if my_groups() else 0


def _last_table() -> Table:
    return my_groups()[0].table if my_groups() else read_table()


def _begin(match: Match, group_id: int, wanted_id: str, *, alike: bool = True) -> Response:
    """The page names the match's id, so that a double tap starts it once. A form changed since starts another."""
    begun = matches.with_id(db(), wanted_id)
    is_open = begun and (begun.group_id, begun.status, begun.binned) == (group_id, "playing", False)
    if begun and is_open and (not alike or _choices(begun) == _choices(match)):
        match = begun
    else:
        is_free = not begun and re.fullmatch("[0-9a-f]{12}", wanted_id)
        match = replace(match, id=wanted_id if is_free else new_id(), group_id=group_id)
        matches.save(db(), match)
        groups.remember_table(db(), group_id, match.table)
    return redirect(url_for("scoreboard.board", match_id=match.id), 303)


def _choices(match: Match) -> tuple[str, dict[str, str]]:
    return match.table.as_json, sides_form.as_fields(match)


@blueprint.post("/matches")
def start() -> Response:
    """One tap: the group's last game and rules."""
    wanted_id = request.form.get("match_id", "")
    with transaction(db()):
        group = group_to_play_in(bool(request.form.get("separate")))
        return _begin(_unnamed(group.table), group.id, wanted_id)


@blueprint.post("/matches/<match_id>/rematch")
def rematch(match_id: str) -> Response:
    with changing(match_id) as match:
        same_for_every_phone = hashlib.sha256(match.watch_key.encode()).hexdigest()[:12]
        return _begin(next_match(match), match.group_id, same_for_every_phone, alike=False)


@blueprint.get("/matches/new")
def new() -> str:
    table = _last_table()
    fields = {"match_id": new_id(), "separate": request.args.get("separate", "")}
    return _start_screen(table, fields | rules_form.as_fields(table), {})


@blueprint.post("/matches/new")
def start_chosen() -> Page:
    form = request.form
    shown, edition, seating = rules_form.table_shown(form), form.get("edition"), form.get("seating")
    if edition != shown.edition.key and seating == shown.seating.key:
        seating = None  # another game starts from its own usual seating
    table = rules_form.standard_table(edition, seating)
    if "redraw" in form or "use" in form or table.as_json != shown.as_json:
        return _start_screen(table, form.to_dict() | _carried_over(shown, table), {})
    found = Findings()
    with found.at():
        match = sides_form.seated(replace(_unnamed(table), group_id=_group_id()), form)
    with found.at():
        table = rules_form.read_rules(form, table)
    with found.at("set_name"):
        set_name = read_text(form.get("set_name"), limits.NAME)
    try:
        found.refuse_any()
        with transaction(db()):
            group = group_to_play_in(bool(form.get("separate")))
            if set_name:
                rule_sets.save(db(), group.id, set_name, table)
            return _begin(replace(match, table=table), group.id, form.get("match_id", ""))
    except Malformed as refusal:
        return _start_screen(table, form, by_field(refusal.problems)), 400


def _carried_over(shown: Table, table: Table) -> dict[str, str]:
    """The rule fields after a change of game, seating or set. House rules outlast a change of seating."""
    form, house_rules = request.form, {}
    if "use" in form:
        sets = rule_sets.of_group(db(), _group_id())
        house_rules = next((each.table.house_rules for each in sets if str(each.id) == form["use"]), {})
    elif table.as_json == shown.as_json:
        return {}
    elif table.edition is shown.edition:
        with suppress(Malformed):
            house_rules = rules_form.read_rules(form, shown).house_rules
    elif table.edition is _last_table().edition:
        house_rules = _last_table().house_rules
    cleared = {name: "" for name in form if name.startswith("rule.")}
    return cleared | rules_form.as_fields(table.under(house_rules))


def _start_screen(table: Table, fields: Mapping[str, str], wrong: Mapping[str, str]) -> str:
    group_id = _group_id()
    return render_template(
        "setup/new.html",
        match=_unnamed(table),
        editions=EDITIONS.values(),
        sets=rule_sets.for_edition(db(), group_id, table.edition),
        offered=sides_form.names_to_offer(group_id),
        fields=fields,
        wrong=wrong,
    )


@blueprint.get("/matches/<match_id>/seats")
def edit(match_id: str) -> str:
    look_at(match := my_match(match_id))
    fields = sides_form.as_fields(match)
    return _seats_screen(match, fields | as_shown(fields), {})


@blueprint.post("/matches/<match_id>/seats")
def save_seats(match_id: str) -> Page:
    with changing(match_id) as match:
        try:
            edited = sides_form.seated(match, edits_to(sides_form.as_fields(match)))
        except Malformed as refusal:
            return _seats_screen(match, request.form, by_field(refusal.problems)), 400
        match = changes.change_starts(match, [side.start for side in edited.sides])
        match = changes.change_hands_before(match, edited.hands_before)
        matches.save(db(), changes.revised(match, sides=edited.sides, first_dealer=edited.first_dealer))
    return redirect(url_for("scoreboard.board", match_id=match_id), 303)


def _seats_screen(match: Match, fields: Mapping[str, str], wrong: Mapping[str, str]) -> str:
    offered = sides_form.names_to_offer(match.group_id)
    return render_template("setup/edit.html", match=match, offered=offered, fields=fields, wrong=wrong)
