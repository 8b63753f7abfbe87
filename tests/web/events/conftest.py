from urllib.parse import urlsplit

import pytest

from scorekeeper.game.events import pairing

from ...clients import form_in

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit"]


class Club:
    """An event, run through the API and the organiser's phone."""

    def __init__(self, api, phone, count, draw, **settings):
        self.api, self.phone = api, phone
        made = api.post("/api/events", json={"name": "Tuesday", "players": NAMES[:count], **settings})
        assert made.status_code == 201, made.json
        self.url = made.json["url"]
        if draw:
            self.draw()

    def read(self):
        return self.api.get(f"/api{self.url}").json

    def draw(self):
        return self.api.post(f"/api{self.url}/rounds")

    def step(self, step, **more):
        return self.phone.post(f"{self.url}/round", {"step": step, **more})

    def match(self, number, round_number=0):
        return self.api.read({"id": self._table(number, round_number)["match"]})

    def link(self, number):
        return urlsplit(self._table(number)["link"]).path

    def _table(self, number, round_number=0):
        return next(each for each in self.read()["rounds"][round_number - 1]["tables"] if each["number"] == number)

    def seated(self, number):
        return [name for side in self.match(number)["sides"] for name in side["players"]]

    def final_form(self, number):
        path = f"{self.url}/rounds/{len(self.read()['rounds'])}/tables/{number}"
        return path, form_in(self.phone.get(path))

    def final(self, number, *totals, **more):
        path, form = self.final_form(number)
        return self.phone.post(path, form | {f"s{side}.total": str(each) for side, each in enumerate(totals)} | more)

    def points(self):
        return {each["name"]: each["points"] for each in self.read()["standings"] if each["played"]}


@pytest.fixture(autouse=True)
def hasty_draws(monkeypatch):
    """How well a draw mixes the players is tested with the pairing."""
    monkeypatch.setattr(pairing, "_STEPS", 1000)


@pytest.fixture
def club(api, phone):
    return lambda count=9, draw=True, **settings: Club(api, phone, count, draw, **settings)
