"""The scoreboard and the table view, and finishing a match early."""

from typing import Any

from flask import Blueprint, flash, redirect, request, url_for
from werkzeug import Response

from ...game.match import changes, story
from ...game.match.log import Finish
from ...game.match.model import Match
from ...game.match.news import steps_since
from ...game.match.seats import dealer, sitting_out
from ...storage import matches, statistics
from ..events.at_table import at_event
from ..plumbing.access import changing, db, is_member, my_match, open_to_guests
from ..plumbing.formats import day, viewer_zone
from ..plumbing.forms import as_shown, is_as_shown
from . import company
from .following import match_page, since

blueprint = Blueprint("scoreboard", __name__, url_prefix="/matches/<match_id>")


def board_page(template: str, match: Match, here: str, watching: bool = False) -> str:
    """`here` is the address of the scoreboard, which for a watcher is the watch link."""
    at = None if watching else at_event(match)

    def facts() -> dict[str, Any]:
        member = not watching and is_member(match.group_id)
        return {
            "here": here,
            "watching": watching,
            "member": member,
            "at": at,
            "go": _rematch(match) if member else "",
            "records": statistics.set_by(db(), match, viewer_zone()) if member and match.winner is not None else [],
            **(_ended(match) if match.is_over else _in_play(match)),
        }

    return match_page(template, match, facts, also=at)


def _in_play(match: Match) -> dict[str, Any]:
    return {
        "dealer": dealer(match),
        "sitting_out": sitting_out(match),
        "if_finished": changes.finish(match).winner,
        "shown": as_shown(_standing(match)),
    }


def _ended(match: Match) -> dict[str, Any]:
    finishes = [each for each in match.corrections if isinstance(each, Finish) and not each.undone]
    return {
        "how": story.how_it_ended(match),
        "to_share": story.as_text(match, day(match.played_at).striptags()),
        "finish": finishes[-1] if finishes and match.ended_early else None,
    }


def _rematch(match: Match) -> str:
    """Where to go, if one has begun while this page was open."""
    if any(step.what == "rematch" for step in steps_since(match, since())) and matches.with_id(db(), match.rematch_id):
        flash("A rematch has begun.")
        return url_for(request.endpoint or "", match_id=match.rematch_id)
    return ""


def _standing(match: Match) -> dict[str, str]:
    return {"totals": str(match.totals), "hands": str(len(match.hands))}


@blueprint.get("")
@open_to_guests
def board(match_id: str) -> str:
    company.join(match := my_match(match_id))
    return board_page("scoreboard/board.html", match, url_for(".board", match_id=match_id))


@blueprint.get("/table")
@open_to_guests
def table(match_id: str) -> str:
    return board_page("scoreboard/table.html", my_match(match_id), url_for(".board", match_id=match_id))


@blueprint.post("/finish")
@open_to_guests
def finish(match_id: str) -> Response:
    with changing(match_id) as match:
        if is_as_shown(_standing(match)):
            matches.save(db(), changes.finish(match))
        elif not match.is_over:
            flash("The scores have just changed, so the match is not finished. Look at them, then finish it.")
    return redirect(url_for(".board", match_id=match_id), 303)
