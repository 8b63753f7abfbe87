"""One hand's sum, removing it, and the log from which any correction can be undone."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from werkzeug import Response

from ...game.checks.hand import impossibilities
from ...game.checks.hints import hints
from ...game.match import changes, undoing
from ...game.match.model import Match
from ...game.scoring import hand_lines
from ...storage import matches
from ..plumbing.access import changing, db, my_match
from ..plumbing.in_view import look_at

blueprint = Blueprint("corrections", __name__, url_prefix="/matches/<match_id>")
blueprint.add_app_template_global(hand_lines)


def hand_page(match: Match, number: int, watching: bool = False) -> str:
    if not 0 < number < match.next_number:
        abort(404, "There is no such hand on the sheet. It may have been removed.")
    look_at(match)
    row, minimums = match.sheet.rows[number - 1], match.initial_melds(number)
    remarks = impossibilities(row.hand.entries, match.table, minimums) if row.hand.anyway else []
    remarks += hints(row.hand.entries, match.table)
    return render_template("corrections/hand.html", match=match, row=row, remarks=remarks, watching=watching)


@blueprint.get("/hands/<int:number>")
def hand(match_id: str, number: int) -> str:
    return hand_page(my_match(match_id), number)


@blueprint.post("/remove/<int:hand_id>")
def remove(match_id: str, hand_id: int) -> Response:
    with changing(match_id) as match:
        row = match.row_of(hand_id)
        if row and row.hand.version != request.form.get("version", type=int):
            flash("Another phone has just corrected this hand, so it was not removed. Here it is now.")
            return redirect(url_for(".hand", match_id=match_id, number=row.number), 303)
        if row:
            matches.save(db(), changes.remove_hand(match, row.number, row.hand.version))
    flash("The hand is removed. “Corrections” can put it back.")
    return redirect(url_for("scoreboard.board", match_id=match_id), 303)


@blueprint.get("/corrections")
def log(match_id: str) -> str:
    look_at(match := my_match(match_id))
    return render_template("corrections/log.html", match=match)


@blueprint.post("/corrections/<int:correction_id>/undo")
def undo(match_id: str, correction_id: int) -> Response:
    with changing(match_id) as match:
        matches.save(db(), undoing.undo(match, correction_id))
    flash("Undone.")
    return redirect(url_for("scoreboard.board", match_id=match_id), 303)
