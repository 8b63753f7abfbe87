"""The scoreboard, for the match's own group."""

from typing import Any

from flask import Blueprint, url_for

from ...game.match.model import Match
from ...game.match.seats import dealer, sitting_out
from ...game.match.story import result
from ..plumbing.access import my_match
from .following import match_page

blueprint = Blueprint("scoreboard", __name__)


def board_page(template: str, match: Match, **more: Any) -> str:
    return match_page(
        template, match, lambda: {"result": result, "dealer": dealer(match), "sitting_out": sitting_out(match), **more}
    )


@blueprint.get("/matches/<match_id>")
def board(match_id: str) -> str:
    return board_page("scoreboard/board.html", my_match(match_id), here=url_for(".board", match_id=match_id))


@blueprint.get("/matches/<match_id>/table")
def table(match_id: str) -> str:
    return board_page("scoreboard/table.html", my_match(match_id), here=url_for(".board", match_id=match_id))
