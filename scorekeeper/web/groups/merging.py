"""Merging two of a phone's groups."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from markupsafe import Markup

from ...game.match.model import Match
from ...game.words import counted
from ...storage import copies, group_merge, groups, imports
from ...storage.groups import Group
from ..plumbing import heavy
from ..plumbing.access import db, enter, group_of_mine, look_again
from ..plumbing.forms import Page
from .joining import landing

blueprint = Blueprint("merging", __name__)
_ASKED_AT_ONCE = 20


@blueprint.post("/groups/<int:group_id>/merge/<int:other_id>")
def merge(group_id: int, other_id: int) -> Page:
    if group_id == other_id:
        abort(400, "Choose two different groups to merge.")
    if _both_exist(group_id, other_id):  # or else they are one already, by a first tap or from another phone
        with heavy.turn(group_of_mine(group_id).id, group_of_mine(other_id).id):
            look_again()
            if _both_exist(group_id, other_id):
                group, other = group_of_mine(group_id), group_of_mine(other_id)
                for each in (group, other):
                    imports.recover(db(), each.id)
                staying, undecided = _choices(group, other)
                if undecided:
                    return render_template("group/which_copy.html", undecided=undecided, group=group, other=other), 409
                _report(group, group_merge.merge(db(), other, group, staying))
    look_again()
    enter(group := group_of_mine(group_id if groups.exists(db(), group_id) else other_id))
    return redirect(landing(group) if "joining" in request.form else url_for("group.index"), 303)


def _both_exist(*group_ids: int) -> bool:
    return all(groups.exists(db(), each) for each in group_ids)


def _choices(group: Group, other: Group) -> tuple[dict[str, str], list[tuple[str, Match, Match]]]:
    """Where both groups have changed a match: the copies that were chosen to stay, and the next to ask about."""
    staying: dict[str, str] = {}
    undecided: list[tuple[str, Match, Match]] = []
    for kept, moved in heavy.paced(group_merge.copies_in_both(db(), other, group)):
        if copies.compare(kept, moved) == "both":
            field = f"stays.{kept.id}.{kept.revision}.{moved.revision}"  # an answer holds only for what was shown
            for_the_rest = {"ours": kept.id, "theirs": moved.id}.get(request.form.get("the_rest", ""))
            if chosen := request.form.get(field, for_the_rest):
                staying[kept.origin] = chosen
            elif len(undecided) < _ASKED_AT_ONCE:
                undecided.append((field, kept, moved))
    return staying, undecided


def _report(group: Group, binned: int) -> None:
    flash(f"The two groups are now one, called {group.name}.")
    if binned:
        notice = Markup('Both groups had {}. Each second copy is in <a href="{}">the bin</a>.')
        flash(notice.format(counted(binned, "match", "matches"), url_for("history.the_bin")))
