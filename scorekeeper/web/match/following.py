"""What the pages that follow one match have in common."""

from collections.abc import Callable, Mapping
from typing import Any

from flask import request

from ...game.match.model import Match
from ...game.match.news import news_since, standing
from ..plumbing.in_view import look_at
from ..plumbing.live import is_poll, live_page


def since() -> int | None:
    """The revision that a polling page last saw."""
    return request.args.get("since", type=int)


def match_page(template: str, match: Match, facts: Callable[[], Mapping[str, Any]] = dict) -> str:
    if not is_poll():
        look_at(match)
    return live_page(
        template,
        match.revision,
        lambda: {"match": match, "news": news_since(match, since()), "says": standing(match), **facts()},
    )
