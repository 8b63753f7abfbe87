"""The group's players, partnerships and records, and each player's own page."""

from collections.abc import Callable
from datetime import datetime

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for

from ...game import limits
from ...game.editions import EDITIONS
from ...game.problems import Conflict, Malformed
from ...game.stats import rating
from ...game.stats.players import Career, Results
from ...game.typed.text import person, read_text
from ...game.words import quoted
from ...storage import history, players, statistics
from ...storage.history import Filter
from ..history.filters import asked, read_filter
from ..plumbing import heavy
from ..plumbing.access import db, my_group
from ..plumbing.formats import day, viewer_zone
from ..plumbing.forms import Page, as_shown, by_field, is_as_shown
from .figures import figures

blueprint = Blueprint("players", __name__)
_SHOWN = {"players": 50, "partnerships": 10}  # until "Show all"
_FACTS = {"editions": EDITIONS, "rating": rating}
_ORDERS: dict[str, Callable[[Results, int | None], tuple[float, ...]]] = {
    "rating": lambda results, rated: (rated is not None, rated or 0, results.wins, results.final_points),
    "played": lambda results, rated: (results.matches,),
    "won": lambda results, rated: (results.wins, -results.matches, results.final_points),
    "points": lambda results, rated: (results.matches > 0, results.final_points, results.wins),
}


class _Names(dict[str, str]):
    def __missing__(self, key: str) -> str:
        return key  # another phone renamed them between our two reads


@blueprint.get("/players")
def index() -> Page:
    group_id, problems = my_group().id, {}
    try:
        days = read_filter(viewer_zone())
    except Malformed as refusal:
        days, problems = Filter(viewer_zone()), by_field(refusal.problems)
    dates = {field: text.strip() for field, text in asked().items() if field in ("from", "to")}
    table, names = figures(group_id, days), _Names(players.names(db(), group_id))
    # A season's table has only those who played in it.
    results = table.results if dates else {key: table.results.get(key, Results()) for key in names}
    order = request.args["order"] if request.args.get("order") in _ORDERS else "rating"
    merit = {key: _ORDERS[order](each, table.ratings.get(key)) for key, each in sorted(results.items())}
    page = render_template(
        "players/index.html",
        table=table,
        results=results,
        ranked=sorted(merit, key=merit.__getitem__, reverse=True),
        order=order,
        records={key: statistics.of_edition(db(), group_id, days._replace(edition=key)) for key in EDITIONS},
        names=names,
        dates=dates,
        year=datetime.now(viewer_zone()).year,
        problems=problems,
        shown={} if "all" in request.args else _SHOWN,
        **_FACTS,
    )
    return page, 400 if problems else 200


# The name is in the query string, since a path cannot hold every name: "." and "A/B" for two.
@blueprint.get("/player")
def one() -> str:
    return _page(person(request.args.get("name", "")))


def _page(key: str, problem: str = "") -> str:
    group_id = my_group().id
    names = _Names(players.names(db(), group_id))
    if key not in names:
        abort(404, "Nobody of that name is in this group's history. They may have been renamed.")
    career = Career(key)
    with heavy.turn(group_id):
        for match in heavy.paced(history.oldest_first(db(), group_id, Filter(viewer_zone(), key))):
            career.add(match)
        rated = figures(group_id, Filter(viewer_zone())).ratings.get(key)
    drawn_from = as_shown(_who_is(group_id, key))
    return render_template(
        "players/one.html", player=career, rated=rated, names=names, drawn_from=drawn_from, problem=problem, **_FACTS
    )


def _who_is(group_id: int, key: str) -> dict[str, str]:
    return {"name": players.names(db(), group_id).get(key, ""), "since": players.first_match(db(), group_id, key)}


@blueprint.post("/groups/<int:group_id>/players/rename")
def rename(group_id: int) -> Page:
    if group_id != my_group().id:
        raise Conflict("This phone has switched to another group since that page was opened. Nobody was renamed.")
    old = read_text(request.form.get("player"), limits.NAME)
    # Not paced: a rename that stopped because its phone went to sleep would leave one player as two.
    with heavy.turn(group_id):
        present = _who_is(group_id, person(old))
        if not present["since"] or not is_as_shown(present):
            raise Conflict(f"{quoted(old)} has changed since you opened the page. Look at the players again.")
        try:
            name, merging = _new_name(group_id, old)
        except Malformed as refusal:
            return _page(person(old), str(refusal)), 400
        if merging and not request.form.get("merge"):
            facts = {"old": old, "name": name, "group_id": group_id, "drawn_from": as_shown(present)}
            return render_template("players/merge.html", **facts)
        players.rename(db(), group_id, person(old), name)
    flash(f"{old} and {name} are now one player." if merging else f"{old} is now {name} in every match.")
    return redirect(url_for("players.one", name=name), 303)


def _new_name(group_id: int, old: str) -> tuple[str, bool]:
    """And whether another player has it already."""
    if not (name := read_text(request.form.get("name"), limits.NAME)):
        raise Malformed("Give a name.")
    if person(name) == person(old) or not players.first_match(db(), group_id, person(name)):
        return name, False
    name = players.names(db(), group_id).get(person(name), name)
    if match := players.match_with_both(db(), group_id, person(old), person(name)):
        when = day(match.played_at).striptags()
        raise Malformed(
            f"{old} and {name} cannot be merged, because both sat in the match of {when}, and one person cannot have "
            "two seats. If a name in that match is wrong, change it there first.",
            *(["That match is now in the bin."] if match.binned else []),
        )
    return name, True
