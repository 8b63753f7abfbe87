"""A group's matches, a page at a time, and its players."""

from datetime import UTC, tzinfo
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from flask import Blueprint, request, url_for

from ...game.problems import Malformed, Problem
from ...game.stats.players import Results
from ...game.words import quoted
from ...storage import history, matches, players
from ..history.filters import asked, read_filter
from ..players.figures import figures
from ..plumbing.access import db, my_group
from .matches import match_json

blueprint = Blueprint("history", __name__)
PAGE = 20
_HANDS_A_PAGE = 300  # every match is replayed, so a page of long ones ends early


@blueprint.get("/matches")
def list_matches() -> dict[str, Any]:
    group = my_group()
    found = history.page(db(), group.id, read_filter(_zone()), request.args.get("before", ""), PAGE + 1)
    page, hands = [], 0
    for listed, bookmark in found:
        if match := matches.with_id(db(), listed.id):
            page.append(match_json(match))
            hands += len(match.hands)
        if (len(page) == PAGE or hands >= _HANDS_A_PAGE) and listed is not found[-1][0]:
            query: dict[str, Any] = {**asked(), "zone": request.args.get("zone"), "before": bookmark}
            return {"matches": page, "next": url_for(".list_matches", **query)}
    return {"matches": page, "next": None}


def _zone() -> tzinfo:
    """Without one, days are those of `played_at` as it is given: UTC."""
    name = request.args.get("zone")
    try:
        return ZoneInfo(name) if name else UTC
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise Malformed(Problem(f"{quoted(name)} is not a time zone, such as America/Chicago.", "zone")) from None


@blueprint.get("/players")
def list_players() -> dict[str, Any]:
    group = my_group()
    results = figures(group.id, read_filter(_zone())).results
    named = [(name, results.get(key, Results())) for key, name in sorted(players.names(db(), group.id).items())]
    return {
        "players": [
            {"name": name, "matches": each.matches, "wins": each.wins, "points": each.final_points}
            for name, each in named
        ]
    }
