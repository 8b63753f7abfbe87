"""Which phones are scoring a match, and which of them sent what."""

import time

from flask import current_app, session

from ...game.match.model import Match, new_id
from ...storage import matches
from ..plumbing.access import db
from ..plumbing.live import is_poll

_HOURS = 3  # a phone is locked between hands, so it is not soon forgotten


def this_phone() -> str:
    if not is_poll():  # a poll never writes the cookie
        session.setdefault("phone", new_id())
    return str(session.get("phone", ""))


def _last_seen() -> dict[str, dict[str, float]]:
    """By match, then by phone."""
    seen: dict[str, dict[str, float]] = current_app.extensions.setdefault("company", {})
    return seen


def join(match: Match) -> None:
    seen, now = _last_seen(), time.monotonic()
    if match.id not in seen:
        for match_id, phones in list(seen.items()):
            if max(phones.copy().values(), default=now) < now - _HOURS * 3600:
                seen.pop(match_id, None)
    if phone := this_phone():
        seen.setdefault(match.id, {})[phone] = now


def has_company(match: Match) -> bool:
    """A phone on its own is not offered a way to share the work."""
    lately = time.monotonic() - _HOURS * 3600
    others = (at for phone, at in _last_seen().get(match.id, {}).copy().items() if phone != this_phone())
    return any(at > lately for at in others)


def note_sender(before: Match, match: Match) -> None:
    """Of the hand or half that has just been stored. It goes with the match's requests, which are never exported."""
    for version in _versions(match) - _versions(before):
        matches.first_time(db(), match, f"{this_phone()} {version}")


def _versions(match: Match) -> set[int]:
    return {hand.version for hand in match.hands} | {half.version for half in match.halves.values()}


def sent(match: Match, version: int) -> bool:
    """Whether this phone sent the hand or half that has this version."""
    return matches.has_had(db(), match, f"{this_phone()} {version}")
