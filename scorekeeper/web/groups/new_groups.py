"""How a visitor with no link comes by a group."""

import threading
import time

from flask import abort, current_app, request

from ...game import limits
from ...storage import groups
from ...storage.groups import Group
from ..plumbing.access import db, enter, my_groups

_HOUR = 3600
_lock = threading.Lock()


def start_group(name: str = "") -> Group:
    """This needs no key, so each address may start only so many an hour."""
    with _lock:
        recent: list[tuple[float, str | None]] = current_app.extensions.setdefault("new_groups", [])
        recent[:] = [(at, address) for at, address in recent if at > time.monotonic() - _HOUR]
        if sum(address == request.remote_addr for _, address in recent) >= limits.NEW_GROUPS_AN_HOUR:
            abort(429, f"One address may start {limits.NEW_GROUPS_AN_HOUR} groups an hour. Try again later.")
        recent.append((time.monotonic(), request.remote_addr))
    return groups.add(db(), name)


def home_is_unclaimed() -> bool:
    # On a public address the first visitor may be anyone, and would share the owner's group unseen.
    return not current_app.config["PUBLIC_URL"] and not groups.home(db()).entered


def group_to_play_in(separate: bool) -> Group:
    """A visitor who starts a match enters the home group if nobody has, or else one they asked for."""
    if not my_groups():
        if home_is_unclaimed() and groups.mark_entered(db(), home := groups.home(db())):
            enter(home)
        else:
            enter(start_group() if separate else abort(401))
    return my_groups()[0]
