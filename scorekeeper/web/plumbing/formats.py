"""Figures and dates as templates show them."""

from datetime import date, datetime, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from flask import Flask, request
from markupsafe import Markup

from ...game import limits
from ...game.match.model import day_of
from ...game.words import counted, figure, listed

_zones = cache(available_timezones)


def viewer_zone() -> tzinfo | None:
    """From the cookie that page.js sets. None is the server's own zone, the best guess at home."""
    name = request.cookies.get("zone", "")
    return ZoneInfo(name) if name and name in _zones() else None


def local_date(when: str) -> date:
    return day_of(when, viewer_zone())


def day(when: str) -> Markup:
    shown = local_date(when)
    return Markup('<time datetime="{}">{} {}</time>').format(when, shown.day, f"{shown:%b %Y}")


def moment(when: str) -> Markup:
    return Markup("{}, {}").format(day(when), f"{datetime.fromisoformat(when).astimezone(viewer_zone()):%H:%M}")


def install(app: Flask) -> None:
    app.jinja_env.filters.update(figure=figure, counted=counted, listed=listed, day=day, moment=moment)
    app.jinja_env.globals.update(limits=limits)
