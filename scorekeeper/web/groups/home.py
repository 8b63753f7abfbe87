"""The home page."""

from flask import Blueprint, render_template

from ...game.editions.tables import read_table
from ...game.match.model import new_id
from ...storage import matches
from ..plumbing.access import db, my_groups
from .new_groups import home_is_unclaimed

blueprint = Blueprint("home", __name__)
_SHOWN = 3


@blueprint.get("/")
def index() -> str:
    if not my_groups():
        return render_template("home/visitor.html", first=home_is_unclaimed(), table=read_table(), match_id=new_id())
    group = my_groups()[0]
    playing = matches.in_progress(db(), group.id, _SHOWN + 1)
    last = next((match for match in matches.latest(db(), group.id, 1) if match.status == "won"), None)
    return render_template(
        "home/member.html", group=group, table=group.table, playing=playing, shown=_SHOWN, last=last, match_id=new_id()
    )
