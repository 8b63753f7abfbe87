"""The match on screen, which the referee and the initial-meld table then follow."""

from flask import g, request, session

from ...game.match.model import Match
from ...storage import matches
from .access import db, is_member


def look_at(match: Match) -> None:
    g.match_in_view = match
    seen = [match.id, "" if is_member(match.group_id) else match.watch_key]
    if session.get("match") != seen:
        session["match"] = seen


def match_in_view() -> Match | None:
    """The match named by ?match=, or else the one last on screen if it is still being played."""
    if "match_in_view" not in g:
        named, (last_id, watch_key) = request.args.get("match"), session.get("match", ["", ""])
        match = matches.with_id(db(), last_id if named is None else named)
        visible = match and not match.binned and (is_member(match.group_id) or match.watch_key == watch_key)
        g.match_in_view = match if match and visible and (named or match.status == "playing") else None
    found: Match | None = g.match_in_view
    return found
