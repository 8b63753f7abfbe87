"""The group's players, partnerships and records, and each player's own page."""

from collections import defaultdict

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from werkzeug import Response

from ...game import limits
from ...game.editions import EDITIONS
from ...game.problems import Conflict, Malformed
from ...game.stats import rating
from ...game.stats.players import Career, Standings
from ...game.stats.records import Records
from ...game.typed.text import person, read_text
from ...game.words import quoted
from ...storage import history, players
from ...storage.database import transaction
from ..plumbing.access import db, my_group
from ..plumbing.formats import day

blueprint = Blueprint("players", __name__)
_SHOWN = {"players": 50, "partnerships": 10}  # until "Show all"
_FACTS = {"editions": EDITIONS, "rating": rating}


class _Names(dict[str, str]):
    def __missing__(self, key: str) -> str:
        return key  # another phone renamed them between our two reads


@blueprint.get("/players")
def index() -> str:
    standings, ratings = Standings(), rating.Ratings()
    records: dict[str, Records] = defaultdict(Records)
    for match in history.oldest_first(db(), my_group().id):
        standings.add(match)
        ratings.add(match)
        records[match.edition].add(match)
    names = _Names(players.names(db(), my_group().id))
    rated = {key: ratings.of(key) for key in names}
    ranked = sorted(names, key=lambda key: (rated[key] is None, -(rated[key] or 0), -standings.players[key].wins, key))
    return render_template(
        "players/index.html",
        standings=standings,
        ranked=ranked,
        rated=rated,
        records=records,
        names=names,
        shown={} if "all" in request.args else _SHOWN,
        **_FACTS,
    )


# The name is in the query string, since a path cannot hold every name: "." and "A/B" for two.
@blueprint.get("/player")
def one() -> str:
    return _page(person(request.args.get("name", "")))


def _page(key: str, problem: str = "") -> str:
    names = _Names(players.names(db(), my_group().id))
    if key not in names:
        abort(404, "Nobody of that name is in this group's history. They may have been renamed.")
    career, ratings = Career(key), rating.Ratings()
    for match in history.oldest_first(db(), my_group().id):
        career.add(match)
        ratings.add(match)
    return render_template(
        "players/one.html", player=career, rated=ratings.of(key), names=names, problem=problem, **_FACTS
    )


@blueprint.post("/groups/<int:group_id>/players/rename")
def rename(group_id: int) -> Response | str | tuple[str, int]:
    if group_id != my_group().id:
        raise Conflict("This phone has switched to another group since that page was opened. Nobody was renamed.")
    old = read_text(request.form.get("player"), limits.NAME)
    try:
        with transaction(db()):
            name = _new_name(group_id, old)
            merging = person(name) != person(old) and players.is_seated(db(), group_id, person(name))
            if merging:
                name = players.names(db(), group_id).get(person(name), name)
                _refuse_if_they_met(group_id, old, name)
                if not request.form.get("merge"):
                    return render_template("players/merge.html", old=old, name=name, group_id=group_id)
            players.rename(db(), group_id, person(old), name)
    except Malformed as refusal:
        return _page(person(old), str(refusal)), 400
    flash(f"{old} and {name} are now one player." if merging else f"{old} is now {name} in every match.")
    return redirect(url_for("players.one", name=name), 303)


def _new_name(group_id: int, old: str) -> str:
    if not players.is_seated(db(), group_id, person(old)):
        raise Conflict(f"Nobody is called {quoted(old)} any more. They may have been renamed already.")
    if not (name := read_text(request.form.get("name"), limits.NAME)):
        raise Malformed("Give a name.")
    return name


def _refuse_if_they_met(group_id: int, old: str, name: str) -> None:
    if match := players.match_with_both(db(), group_id, person(old), person(name)):
        which = f"the match of {day(match.played_at).striptags()}" + (", now in the bin" if match.binned else "")
        raise Malformed(
            f"{old} and {name} cannot be merged, because both sat in {which}, and one person cannot have two seats. "
            "If a name in that match is wrong, change it there first."
        )
