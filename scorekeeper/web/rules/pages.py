"""House rules: tonight's card, changing them in mid-match, and the group's named sets."""

from dataclasses import replace

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from werkzeug import Response

from ...game import limits
from ...game.editions import EDITIONS
from ...game.match import changes
from ...game.problems import Findings, Malformed
from ...game.rules.kinds import MOST_STEPS
from ...game.typed.text import read_text
from ...storage import matches, rule_sets
from ...storage.database import transaction
from ...storage.groups import remember_table
from ...storage.rule_sets import RuleSet
from ..plumbing.access import changing, db, my_group, my_match
from ..plumbing.forms import Page, as_shown, by_field, edits_to
from ..plumbing.in_view import look_at, match_in_view
from .form import as_fields, changed_rules, read_rules, standard_table, table_shown

blueprint = Blueprint("house_rules", __name__)
blueprint.add_app_template_global(changed_rules)
blueprint.add_app_template_global(lambda: range(MOST_STEPS), "step_places")


@blueprint.get("/our-rules")
def tonight() -> str:
    return render_template("house_rules/tonight.html", match=match_in_view() or abort(404))


@blueprint.get("/matches/<match_id>/rules")
def change(match_id: str) -> str:
    look_at(match := my_match(match_id))
    sets = rule_sets.for_edition(db(), match.group_id, match.table.edition)
    chosen = next((each for each in sets if str(each.id) == request.args.get("set")), None)
    table = match.table.under(chosen.table.house_rules) if chosen else match.table
    fields = as_fields(table) | as_shown(as_fields(match.table))
    return render_template("house_rules/change.html", match=match, fields=fields, wrong={}, sets=sets)


@blueprint.post("/matches/<match_id>/rules")
def apply_change(match_id: str) -> Page:
    with changing(match_id) as match:
        try:
            table = read_rules(edits_to(as_fields(match.table)), match.table)
        except Malformed as refusal:
            wrong = by_field(refusal.problems)
            return render_template("house_rules/change.html", match=match, fields=request.form, wrong=wrong), 400
        # Confirming names the revision that was shown, so nobody agrees to figures that have since moved.
        if match.hands and table.rules != match.table.rules and request.form.get("revision") != str(match.revision):
            after = replace(match, table=table)
            return render_template("house_rules/effect.html", match=match, after=after, fields=as_fields(table))
        matches.save(db(), changes.change_rules(match, table))
        remember_table(db(), match.group_id, table)
    flash("These are tonight's rules now.")
    return redirect(url_for(".tonight", match=match_id), 303)


@blueprint.get("/house-rules")
def index() -> str:
    sets = rule_sets.of_group(db(), my_group().id)
    return render_template("house_rules/index.html", sets=sets, editions=EDITIONS.values())


def _my_set(set_id: int) -> RuleSet:
    return next((each for each in rule_sets.of_group(db(), my_group().id) if each.id == set_id), None) or abort(404)


@blueprint.get("/house-rules/new")
@blueprint.get("/house-rules/<int:set_id>")
def edit(set_id: int | None = None) -> str:
    group, match = my_group(), match_in_view() if "match" in request.args else None
    if set_id is not None:
        _, name, table = _my_set(set_id)
    elif match:
        name, table = "", match.table
    else:
        name, table = "", standard_table(request.args.get("edition"), group.table.seating.key)
    fields = as_fields(table) | {"set_name": name}
    return render_template("house_rules/edit.html", table=table, fields=fields, wrong={}, set_id=set_id)


@blueprint.post("/house-rules/new")
@blueprint.post("/house-rules/<int:set_id>")
def save(set_id: int | None = None) -> Page:
    group = my_group()
    table = table_shown(request.form) if set_id is None else _my_set(set_id).table
    found = Findings()
    with found.at("set_name"):
        name = read_text(request.form.get("set_name"), limits.NAME)
    with found.at():
        rules = read_rules(request.form, table)
    if not found:
        with found.at(), transaction(db()):
            rule_sets.save(db(), group.id, name, rules, set_id)
    if found:
        wrong = by_field(found)
        return render_template(
            "house_rules/edit.html", table=table, fields=request.form, wrong=wrong, set_id=set_id
        ), 400
    flash(f"“{name}” is saved. Matches already begun keep their own rules.")
    return redirect(url_for(".index"), 303)


@blueprint.post("/house-rules/<int:set_id>/delete")
def delete(set_id: int) -> Response:
    gone = _my_set(set_id)
    rule_sets.delete(db(), my_group().id, gone.id)
    flash(f"“{gone.name}” is deleted.")
    return redirect(url_for(".index"), 303)
