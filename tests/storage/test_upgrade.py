"""database-1.db was written by the release at 6667ed2, and database-1.json is what its API said of it."""

import json
import shutil
from pathlib import Path

import pytest

from scorekeeper.storage.database import FILE_NAME
from scorekeeper.web.app import create_app

from ..clients import Phone, undo_latest, words

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "database-1.json").read_text("utf-8"))


@pytest.fixture
def app(tmp_path):
    shutil.copy(HERE / "database-1.db", tmp_path / FILE_NAME)
    return create_app(tmp_path)


def ask(app, path, key="key"):
    return app.test_client().get(f"/api{path}", headers={"Authorization": f"Bearer {RELEASED[key]}"}).json


def test_every_score_winner_and_version_is_as_it_was(app):
    upgraded = ask(app, "/matches")["matches"]
    assert [match["id"] for match in upgraded] == [match["id"] for match in RELEASED["matches"]]
    for match, was in zip(upgraded, RELEASED["matches"], strict=True):
        assert (match["status"], match["winner"]) == (was["status"], was["winner"])
        assert [side["total"] for side in match["sides"]] == was["totals"]
        assert [{key: hand[key] for key in was["hands"][0]} for hand in match["hands"]] == was["hands"]


def test_its_halves_and_every_correction_still_work(app):
    phone, match = Phone(app, f"/join/{RELEASED['key']}"), {"url": f"/matches/{RELEASED['corrected']}"}
    assert "O'Neil & Bo: sent" in words(phone.get(match["url"]))
    assert "Grandma's" in words(phone.get("/house-rules"))
    for _ in range(5):
        undo_latest(phone, match)
    assert [hand["totals"] for hand in ask(app, match["url"])["hands"]] == [[1355, 490], [2110, 275], [3465, 765]]


def test_both_apostrophes_are_now_one_player(app):
    assert [player["name"].replace("’", "'") for player in ask(app, "/players")["players"]].count("O'Neil") == 1


def test_a_year_that_no_page_could_show_moves_to_the_note(app):
    (match,) = ask(app, "/matches", "ancient")["matches"]
    assert (match["played_at"], "999-12-31" in match["note"]) == ("1900-01-02", True)
    assert Phone(app, f"/join/{RELEASED['ancient']}").get("/history").status_code == 200
