"""Links that work on another phone, and their QR codes."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from flask import current_app, request, url_for
from markupsafe import Markup

from ...game.match.model import Match
from ...storage.groups import Group


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def shared(path: str) -> str:
    if public := current_app.config["PUBLIC_URL"]:
        return f"{public}{path}"
    here, lan = urlsplit(request.host_url), current_app.config["LAN_ADDRESS"]
    host = f"{lan}:{here.port or 80}" if lan and is_loopback(here.hostname or "") else here.netloc
    return f"{here.scheme}://{host}{path}"


def group_link(group: Group) -> str:
    return shared(url_for("group.join", key=group.key))


def watch_link(match: Match) -> str:
    return shared(url_for("watch.board", key=match.watch_key))


def qr_code(link: str) -> Markup:
    return Markup(segno.make(link).svg_inline(omitsize=True, light="#fff", title="QR code of the link"))
