"""Filling in the start screen and the house-rule forms as a browser would."""

import re
from types import SimpleNamespace

from ...clients import form_in


def started(api, page):
    assert page.status_code == 200
    assert page.request.path != "/matches/new"
    return api.get(f"/api{page.request.path}").json


def start(phone, **changes):
    return phone.post("/matches/new", form_in(phone.get("/matches/new")) | changes)


def choose(phone, page, **changes):
    """Changes the game, the seating or the set, and gets the start screen again."""
    return phone.post("/matches/new", form_in(page) | changes | {"redraw": "1"})


def send(phone, path, changes):
    return phone.post(path, form_in(phone.get(path)) | changes)


def rules(**typed):
    return {f"rule.{key}": str(value) for key, value in typed.items()}


def added(page, key, place=0, **typed):
    """The fields of one of a list's blank rows, filled in."""
    blank = re.findall(rf'name="(rule\.{key}\.new-\w+)\.(?:name|text)"', page.text)
    return {f"{blank[place]}.{part}": str(value) for part, value in typed.items()}


def row_of(page, name):
    return next(field for field, value in form_in(page).items() if value == name).rpartition(".")[0]


def answer(phone, page, button):
    """Taps Keep theirs or Use mine, on the page that says another phone changed the same thing."""
    return phone.post(page.request.path, _form_with(page, button))


def form_to(page, action):
    """The fields of the form that posts to an address ending so."""
    return _form_with(page, f'{action}"')


def _form_with(page, text):
    (form,) = (each for each in re.findall(r"(?s)<form.*?</form>", page.text) if text in each)
    return form_in(SimpleNamespace(text=form))
