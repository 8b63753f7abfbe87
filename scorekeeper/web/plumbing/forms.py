"""What the forms that edit something have in common."""

from collections.abc import Mapping, Sequence
from urllib.parse import parse_qsl, urlencode

from flask import request
from werkzeug import Response

from ...game.problems import Problem

Fields = Mapping[str, str]
Page = Response | str | tuple[str, int]


def as_shown(fields: Fields) -> dict[str, str]:
    """For a hidden field, from which `edits_to` tells what was changed."""
    return {"as_shown": urlencode(fields)}


def edits_to(current: Fields) -> dict[str, str]:
    """Only what was changed on the form, so that one left open never reverts another phone's work."""
    if not request.form.get("as_shown"):
        return request.form.to_dict()
    shown = dict(parse_qsl(request.form["as_shown"]))
    sent = {name: request.form.get(name, "") for name in (*shown, *request.form)}
    return {**current, **{name: value for name, value in sent.items() if value != shown.get(name, "")}}


def by_field(problems: Sequence[Problem]) -> dict[str, str]:
    """Messages by the name of the field that they go beside."""
    messages: dict[str, str] = {}
    for message, field, side in problems:
        name = field or "" if side is None else f"s{side}.{field}"
        messages[name] = f"{messages.get(name, '')} {message}".strip()
    return messages
