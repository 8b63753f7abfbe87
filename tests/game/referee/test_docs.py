import re
from pathlib import Path

import pytest

from scorekeeper.game.editions import EDITIONS
from scorekeeper.game.editions.tables import read_table

DOC = (Path(__file__).parents[3] / "docs" / "editions.md").read_text("utf-8")
HEADER, _, *ROWS = (
    [cell.strip(" `") for cell in line.split("|")[1:-1]]
    for line in re.findall(r"(?m)^\|.*", DOC.partition("## House rules")[2])
)


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_every_edition_and_rule_key_is_documented(edition):
    assert f"## {edition.name} (`{edition.key}`)" in DOC
    keys = {key for seating in edition.seatings for key in edition.standard | seating.standard}
    assert [key for key in keys if f"`{key}`" not in DOC] == []


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_the_table_of_house_rules_has_the_standard_values(edition):
    table, column = read_table(edition.key), HEADER.index(edition.name)
    assert {row[0]: row[column] for row in ROWS if row[column] != "–"} == {
        rule.key: "see above" if rule.kind == "prices" else rule.words(table.rules[rule.key]) for rule in table.settable
    }
