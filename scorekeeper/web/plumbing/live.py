"""What the pages that follow a match have in common. They poll: see static/js/poll.js."""

from typing import Any

from flask import render_template, request
from werkzeug import Response

from ...game.match.model import Match
from ...game.match.seats import dealer, sitting_out
from ...game.match.story import result
from ...game.words import figure
from .in_view import look_at


def unchanged(match: Match) -> bool:
    return request.args.get("since") == str(match.revision)


def announcement(match: Match) -> str:
    """The standing in a sentence, for a screen reader or a phone that is busy with the pad."""
    totals = ", ".join(f"{name} {figure(total)}" for name, total in zip(match.names, match.totals, strict=True))
    return f"{totals}." if match.winner is None else f"{match.names[match.winner]} won. {totals}."


def live_page(template: str, match: Match, **more: Any) -> Response | str:
    """The whole page, or for a poll only the part that changes."""
    if unchanged(match):
        return Response(status=204)
    polled = "since" in request.args
    if not polled:
        look_at(match)
    return render_template(
        template,
        layout="scoreboard/polled.html" if polled else "scoreboard/page.html",
        match=match,
        announcement=announcement(match),
        result=result,
        dealer=dealer(match),
        sitting_out=sitting_out(match),
        **more,
    )
