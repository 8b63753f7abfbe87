"""One pass over a file: what the user has said about it, what they must still be asked, and how far it has got."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from ..game import limits
from ..game.editions import DEFAULT, EDITIONS
from ..game.problems import Findings, Malformed, Problem
from ..game.rules.table import Table
from ..game.typed.fields import read_choice
from ..game.typed.text import read_text
from .sheets.columns import Layout


class Option(NamedTuple):
    label: str
    choices: Mapping[str, str]
    unanswered: str = "Ask if it matters"
    usage: str = ""  # of one that is typed, not chosen


OPTIONS = {
    "edition": Option(
        "Edition", {key: edition.name for key, edition in EDITIONS.items()}, f"As the sheet says, or {DEFAULT.name}"
    ),
    "target": Option(
        "Target", {}, "The edition's usual one", "target=10000, or target=last if each match ended with its last hand"
    ),
    "figures": Option(
        "The figures are", {"hands": "Each hand's score", "running": "Running totals"}, "Scores, but ask if in doubt"
    ),
    "names": Option(
        "Single names are", {"players": "Players, each alone", "sides": "The names of sides"}, "As the sheet suggests"
    ),
    "date": Option("Date, where the sheet has none", {}, "", "date=2026-03-14"),
    "header": Option("Row that has the headings", {}, "Find it for me", "header=3, or header=0 if there are none"),
    "columns": Option("Columns", {}, "", "a role for each column, as in columns=date,hand,side,score,ignore"),
    "dates": Option("Dates are written", {"dmy": "Day first", "mdy": "Month first"}),
    "breaks": Option("After a gap or a new date comes", {"match": "A new match", "same": "The same match, carried on"}),
    "sums": Option("A row that is the sum of those above", {"totals": "Is a total", "hands": "Is a hand"}),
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
    "edited": Option("Scores that disagree", {"scores": "Go by the Score column", "details": "Go by the details"}),
}


def read_options(given: Mapping[str, str]) -> dict[str, str]:
    """Those that were given. Typed ones are checked where they are used."""
    found = Findings()
    options = {}
    for key in filter(given.get, OPTIONS):
        label, choices, *_ = OPTIONS[key]
        with found.at(key, label=label):
            options[key] = read_choice(given[key], choices) if choices else read_text(given[key], 2 * limits.NOTE)
    found.refuse_any()
    return options


class GroupSettings(NamedTuple):
    name: str
    last_table: Table | None
    rule_sets: list[tuple[str, Table]]


@dataclass
class Reading:
    options: Mapping[str, str]
    questions: dict[str, Problem] = field(default_factory=dict)  # by the option that answers each
    notes: dict[str, str] = field(default_factory=dict)  # what was taken for granted, one of each kind
    layout: Layout | None = None  # of a sheet that someone kept
    settings: GroupSettings | None = None  # from a JSON export
    share_done: float = 0

    def answer(self, option: str, question: str) -> str:
        """The user's answer. With none, reading goes on so that all the questions can be put at once."""
        if option not in self.options:
            self.questions.setdefault(option, Problem(question, option))
        return self.options.get(option, "")


@contextmanager
def at(where: str, option: str | None = None) -> Iterator[None]:
    """Says where in the file, or in which option, a problem lies."""
    try:
        yield
    except Malformed as refusal:
        raise placed(refusal, where, option) from None


def placed(refusal: Malformed, where: str, option: str | None = None) -> Malformed:
    return Malformed(
        *(
            Problem(f"{where}{'' if side is None else f', side {side + 1}'}: {message}", option)
            for message, _, side in refusal.problems
        )
    )
