"""The import's options, as the page offers them and as a script gives them."""

from collections.abc import Mapping
from typing import NamedTuple

from ...game import limits
from ...game.editions import DEFAULT, EDITIONS
from ...game.problems import Findings
from ...game.typed.fields import read_choice
from ...game.typed.text import read_text


class Option(NamedTuple):
    label: str
    choices: Mapping[str, str]
    unanswered: str = "Ask if it matters"
    usage: str = ""  # of one that is typed, not chosen


OPTIONS = {
    "sheet": Option("Sheet", {}, "Choose one", "the name of one, as in sheet=Scores"),
    "edition": Option(
        "Edition", {key: edition.name for key, edition in EDITIONS.items()}, f"As the sheet says, or {DEFAULT.name}"
    ),
    "target": Option(
        "Target", {}, "The edition's usual one", "target=10000, or target=last if such a match ended with its last hand"
    ),
    "figures": Option(
        "The figures are",
        {"hands": "Each hand's score", "running": "Running totals", "finals": "Each game's final score"},
        "As the sheet suggests",
    ),
    "ended": Option(
        "Games that stop short of the target",
        {
            "all": "They are finished: the leader won",
            "earlier": "They are finished, except the last",
            "none": "They are unfinished",
        },
    ),
    "names": Option(
        "Single names are", {"players": "Players, each alone", "sides": "The names of sides"}, "As the sheet suggests"
    ),
    "date": Option("Date, where the sheet has none", {}, "", "date=2026-03-14"),
    "header": Option("Row that has the headings", {}, "Find it for me", "header=3, or header=0 if there are none"),
    "columns": Option("Columns", {}, "", "a role for each column, as in columns=date,hand,side,score,ignore"),
    "rows": Option("Rows", {}, "", "what a row is, as in rows=7:ignore,9:total"),
    "unused": Option("Cells that are not used", {"ignore": "Leave them out"}),
    "dates": Option("Dates are written", {"dmy": "Day first", "mdy": "Month first"}),
    "breaks": Option("After such a break comes", {"match": "A new match", "same": "The same match, carried on"}),
    "sums": Option("A row that is the sum of those above", {"totals": "It is a total", "hands": "It is a hand"}),
    "blanks": Option("Missing scores", {"zero": "Count them as 0"}),
    "partners": Option(
        "Partners",
        {
            "add": "Add up the players of each side",
            "opposite": "1st and 3rd against 2nd and 4th, added up",
            "adjacent": "1st and 2nd against 3rd and 4th, added up",
        },
    ),
    "totals": Option("Totals that disagree", {"ignore": "Go by the hands"}),
    "winners": Option("Winners who did not score most", {"ignore": "Go by the scores"}),
    "edited": Option("Scores that disagree", {"scores": "Go by the Score column", "details": "Go by the details"}),
    "alike": Option("Matches that look alike", {"same": "Are the same match", "different": "Are different matches"}),
    "changed": Option(
        "Where the copies differ",
        {"here": "Keep ours, and put the file's in the bin", "file": "Take the file's, and put ours in the bin"},
    ),
}


def read_options(given: Mapping[str, str]) -> dict[str, str]:
    """Those that were given. Typed ones are checked where they are used."""
    found = Findings()
    options = {}
    for key in filter(given.get, OPTIONS):
        label, choices, *_ = OPTIONS[key]
        with found.at(key, label=label):
            options[key] = read_choice(given[key], choices) if choices else read_text(given[key], 10 * limits.NOTE)
    found.refuse_any()
    return options
