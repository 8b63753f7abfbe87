"""A group's own page: adding a phone, and joining, switching, leaving and merging."""

from flask import Blueprint, abort, flash, redirect, render_template, request, session, url_for
from werkzeug import Response

from ...game import limits
from ...game.problems import Malformed
from ...game.typed.text import read_text
from ...game.words import counted
from ...storage import groups
from ...storage.database import transaction
from ...storage.groups import Group
from ..plumbing.access import db, enter, leave, my_group, my_groups
from ..plumbing.in_view import match_in_view
from ..plumbing.links import group_link, qr_code
from .new_groups import start_group

blueprint = Blueprint("group", __name__)


def _mine(group_id: int) -> Group:
    return next((group for group in my_groups() if group.id == group_id), None) or abort(404)


@blueprint.get("/join/<key>")
def join(key: str) -> Response:
    group = groups.with_key(db(), key)
    if group is None:
        abort(404, "This link has been replaced, or was not copied whole. Scan the code on a player's phone.")
    enter(group)
    if not group.entered:
        groups.mark_entered(db(), group)
    return redirect(url_for("home.index"))


@blueprint.get("/group")
def index() -> str:
    return render_template("group/index.html", group=my_group())


@blueprint.get("/groups/<int:group_id>/add-a-phone")
def add_a_phone(group_id: int) -> str:
    link = group_link(group := _mine(group_id))
    return render_template("group/add_a_phone.html", group=group, link=link, code=qr_code(link), match=match_in_view())


@blueprint.post("/groups")
def start() -> Response:
    with transaction(db()):
        enter(start_group(f"Group {len(my_groups()) + 1}" if my_groups() else ""))
    return redirect(url_for("group.index"), 303)


@blueprint.post("/groups/<int:group_id>/name")
def rename(group_id: int) -> Response | tuple[str, int]:
    group = _mine(group_id)
    try:
        groups.rename(db(), group, read_text(request.form.get("name"), limits.NAME) or group.name)
    except Malformed as refusal:
        return render_template("group/index.html", group=group, problem=str(refusal)), 400
    flash("The name is saved.")
    return redirect(url_for("group.index"), 303)


@blueprint.post("/groups/<int:group_id>/switch")
def switch(group_id: int) -> Response:
    enter(_mine(group_id))
    return redirect(url_for("home.index"), 303)


@blueprint.post("/groups/<int:group_id>/link")
def replace_link(group_id: int) -> Response:
    with transaction(db()):
        group = groups.replace_key(db(), _mine(group_id))
    enter(group)
    flash("The old link no longer works. Each of your players needs to scan this one.")
    return redirect(url_for("group.add_a_phone", group_id=group_id), 303)


@blueprint.post("/groups/<int:group_id>/leave")
def leave_group(group_id: int) -> Response:
    leave(group := _mine(group_id))
    flash(f"This phone has left {group.name}.")
    session["left"] = True  # the next page then has page.js drop what the phone kept of the group
    response = redirect(url_for("home.index"), 303)
    response.headers["Clear-Site-Data"] = '"cache"'
    return response


@blueprint.post("/groups/<int:group_id>/merge/<int:other_id>")
def merge(group_id: int, other_id: int) -> Response:
    if group_id == other_id:
        abort(400, "Choose two different groups to merge.")
    with transaction(db()):
        group, other = _mine(group_id), _mine(other_id)
        binned = groups.merge(db(), other, into=group)
    leave(other)
    flash(f"{other.name} is now part of {group.name}.")
    if binned:
        flash(f"Both groups had {counted(binned, 'match', 'matches')}. Each second copy is in the bin, under History.")
    return redirect(url_for("group.index"), 303)
