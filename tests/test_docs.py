import re

import pytest

from scorekeeper.game import editions
from scorekeeper.game.editions import EDITIONS

from .server import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def test_every_api_call_and_entry_field_is_documented(app):
    manual = "".join(path.read_text("utf-8") for path in PAGES)
    calls = [rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/api/")]
    spelled = {f"{method} {rule.rule}" for rule in calls for method in rule.methods - {"HEAD", "OPTIONS"}}
    spelled = {re.sub(r"<[\w:]+_id>", "ID", call).replace("<int:number>", "N") for call in spelled}
    fields = {part for edition in EDITIONS.values() for key in edition.item_by_key for part in key.split(".")}
    assert [name for name in spelled | fields if not re.search(f'[`"]{re.escape(name)}[`"?]', manual)] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    targets = re.findall(r"\]\((?!http)([^)#]+)", path.read_text("utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    assert [path.name for path in PAGES[1:] if f"docs/{path.name}" not in PAGES[0].read_text("utf-8")] == []


def test_the_contributors_example_edition_plays(api, phone, monkeypatch):
    module = {"__package__": editions.__name__, "__name__": f"{editions.__name__}.red_runs"}
    exec(re.search(r"```python\n(.*?)```", page("contributing.md"), re.DOTALL)[1], module)
    monkeypatch.setitem(EDITIONS, "red_runs", module["RED_RUNS"])
    match = api.match([{"canastas": {"red_run": 1}, "melded": 80, "in_hand": 100}, {}], edition="red_runs")
    assert match["sides"][0]["total"] == 1980
    assert "Red runs" in phone.get(f"{match['url']}/pad/2").text
    assert "Red run" in phone.get("/rules").text
