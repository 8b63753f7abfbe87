"""Who may see what. A browser shows the keys in its cookie; a script shows one in a header."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Flask, abort, current_app, g, request, session
from sqlite_utils import Database

from ...game import limits
from ...game.match.model import Match
from ...game.problems import Malformed
from ...storage import groups, matches
from ...storage.database import transaction
from ...storage.groups import Group


def db() -> Database:
    database: Database = current_app.extensions["store"].db
    return database


def in_api() -> bool:
    return request.path.startswith("/api/")


def my_groups() -> list[Group]:
    """The current group first. A key that has been replaced opens nothing."""
    if "groups" not in g:
        if in_api():
            bearer = request.authorization
            keys = [bearer.token or ""] if bearer and bearer.type == "bearer" else []
        else:
            keys = session.get("keys", [])
        g.groups = list({group.id: group for key in keys if (group := groups.with_key(db(), key))}.values())
    mine: list[Group] = g.groups
    return mine


def my_group() -> Group:
    return my_groups()[0] if my_groups() else abort(401)


def enter(group: Group) -> None:
    """Lets this browser in, and makes the group its current one."""
    others = [each for each in my_groups() if each.id != group.id]
    if len(others) >= limits.GROUPS_ON_A_PHONE:
        raise Malformed(f"A phone can be in at most {limits.GROUPS_ON_A_PHONE} groups. Leave one first.")
    _keep([group, *others])


def leave(group: Group) -> None:
    _keep([each for each in my_groups() if each.id != group.id])
    session.pop("match", None)


def _keep(mine: list[Group]) -> None:
    g.groups = mine
    session["keys"] = [group.key for group in mine]
    session.permanent = True


def is_member(group_id: int) -> bool:
    return any(group.id == group_id for group in my_groups())


def my_match(match_id: str, *, binned: bool = False) -> Match:
    """A match of one of the visitor's groups. Anyone else is told that there is no such match."""
    if in_api():
        my_group()
    match = matches.with_id(db(), match_id)
    if match is None or not is_member(match.group_id):
        abort(404)
    if match.binned and not binned:
        abort(404, "That match is in the bin. You can restore it from History.")
    return match


@contextmanager
def changing(match_id: str, *, binned: bool = False) -> Iterator[Match]:
    """The match as it stands, with the write lock held until the block ends."""
    with transaction(db()):
        yield my_match(match_id, binned=binned)


def _renew_cookie() -> None:
    """On page visits only: a slow poll's reply could otherwise bring back a group that was just left."""
    is_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
    if is_page and not request.path.startswith(("/api/", "/static/")):
        session.permanent = True


def install(app: Flask) -> None:
    app.before_request(_renew_cookie)
    app.jinja_env.globals.update(my_groups=my_groups, is_member=is_member)
