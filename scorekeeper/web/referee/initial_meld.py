"""The initial-meld page: the table of minimums, the answer for any total, and "Is this enough?"."""

from flask import Blueprint, render_template, request

from ...game import limits
from ...game.cards import BLACK_THREE, NATURAL_RANKS, WILD_RANKS, rank_name
from ...game.problems import Findings
from ...game.referee import laying, opening
from ...game.referee.opening import Band
from ...game.typed.numbers import read_number
from ...game.words import figure, listed
from ..plumbing.forms import by_field
from .following import Following, follow, following

blueprint = Blueprint("initial_meld", __name__)
follow(blueprint)
_KEYS = {rank: rank_name(rank) for rank in (*NATURAL_RANKS, BLACK_THREE, *reversed(WILD_RANKS))}


def _sides_by_band(view: Following) -> dict[Band, list[str]]:
    sides: dict[Band, list[str]] = {}
    if (match := view.match) and view.tonight and match.winner is None:
        for name, total in zip(match.names, match.totals, strict=True):
            sides.setdefault(opening.band_of(view.table, total, match.hands_before + match.next_number), []).append(
                name
            )
    return sides


@blueprint.get("/initial-meld")
def index() -> tuple[str, int]:
    view, found = following(), Findings()
    table, by_hand = view.table, opening.goes_by_hand(view.table)
    total, melds = None, laying.read_melds("")
    if request.args.get("total", "").strip() and not by_hand:
        with found.at("total"):
            total = read_number(request.args["total"], -limits.TOTAL, limits.TOTAL)
    with found.at("cards"):
        melds = laying.read_melds(request.args.get("cards", ""))
        if "tap" in request.args:
            melds = laying.after_tap(melds, request.args["tap"], table)
    bands, sides = opening.bands(table), _sides_by_band(view)
    # Who the cards are measured for: the typed total, else the sides of the match, else everyone.
    if total is not None:
        needs = [(f"On {figure(total)}", table.initial_meld(total))]
    else:
        needs = [(listed(sides[band]) if sides else band.label, band.minimum) for band in sides or bands]
    page = render_template(
        "referee/initial_meld.html",
        view=view,
        by_hand=by_hand,
        bands=bands,
        sides=sides,
        total=total,
        needs=needs,
        keys=_KEYS,
        cards=laying.written(melds),
        opening=opening.judge(melds, table),
        problems=by_field(found),
    )
    return page, 400 if found else 200
