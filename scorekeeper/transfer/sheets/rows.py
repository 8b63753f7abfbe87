"""What each row seems to be, from its label and from whether it holds figures."""

import re
from collections.abc import Iterator

from ..headings import is_nobody, plain, role_and_owner, role_of
from ..reading import Reading
from .roles import UNKNOWN, Layout, are_not_points, number_in

_HAND_NUMBER = re.compile(r"(?:([^\W\d]+)\.?|#)? ?#?(\d{1,6})(?:[.,]0*|[^\W\d]{1,2}|\))?")
_BY_LABEL = {role: role for role in ("total", "start", "winner", "part", "minus")} | {"other": UNKNOWN}


def guess_rows(layout: Layout, reading: Reading) -> Iterator[str]:
    guess, last = _RowGuesser(layout), "title"
    for place, row in enumerate(reading.paced(layout.rows)):
        at_the_top = "heading" if place == layout.top else "title"
        yield (last := guess.role(layout.cells(row), last) if place > layout.top else at_the_top)


def hand_number(cell: str) -> int | None:
    """As in "3", "H3" or "Round 3". Neither "Red 3s" nor "Plus 3" is one."""
    if not (found := _HAND_NUMBER.fullmatch(cell)) or role_of(cell):
        return None
    word = found[1] or ""
    return int(found[2]) if len(word) <= 2 or role_of(word) else None


def label_of(cell: str) -> str:
    """The role of a label, which may have a hand's number in it: "Total", "Base 2", "Hand 2 total"."""
    if not any(map(str.isalpha, cell)):
        return ""
    return role_of(cell) or role_of(re.sub(r"^\D*\d+(?=\W+\w)|\d+$", "", cell)) or role_and_owner(cell)[0]


class _RowGuesser:
    def __init__(self, layout: Layout) -> None:
        self.written, self.headings = layout.headings, set(map(plain, layout.headings))
        self.scores = [layout.of("score", "minus", "across", side=side) for side in layout.sides]
        self.figures = layout.of("score", "minus", "across", "total", "start")
        self.hand, self.labels = layout.of("hand"), layout.of("label")
        self.others = layout.of("side", "player", "date", "match", UNKNOWN, "ignore")
        self.unnamed = all(is_nobody(layout.headings[at]) for own in self.scores for at in own[:1])

    def role(self, cells: list[str], last: str) -> str:
        numbered = any(hand_number(cells[at]) is not None for at in self.hand)
        label = next(filter(None, (label_of(cells[at]) for at in self.labels + self.hand if cells[at])), "")
        if label not in _BY_LABEL and not numbered:  # a numbered hand of the Final is no total
            said = map(role_of, (cells[at] for at in self.others if cells[at] != self.written[at]))
            label = next((each for each in said if each in ("total", "start", "winner", "other")), label)
        if not (figures := [each for at in self.figures if (each := number_in(cells[at])) is not None]):
            # Alone on its row, "Hand 3" is a hand yet to be scored, but "Easter 2026" is a title.
            numbered = numbered and (label == "hand" or any(cells[at][:1].isdigit() for at in self.hand))
            return "hand" if numbered else self._without_figures(cells, label, last)
        if (label == "part" or not numbered) and label not in ("total", "winner") and are_not_points(figures, label):
            return UNKNOWN
        in_parts = last in ("part", "minus")
        if label in _BY_LABEL or (label == "score" and in_parts):
            return _BY_LABEL.get(label, "total")
        if any(cells[at] for at in self.labels + self.hand):
            return "hand" if numbered or label in ("score", "hand") else UNKNOWN
        # Figures with no label, under a hand's parts or between numbered hands.
        return "total" if in_parts or (self.hand and len(self.scores) > 1) else "hand"

    def _without_figures(self, cells: list[str], label: str, last: str) -> str:
        filled = list(filter(None, cells))
        worded = [any(any(map(str.isalpha, cells[at])) for at in own) for own in self.scores]
        if label == "winner":
            return "winner"
        if len(self.scores) > 1 and all(worded) and label not in _BY_LABEL:
            names = [cells[at] for own in self.scores for at in own if cells[at]]
            under = last in ("heading", "players") and self.unnamed
            return "players" if under and not any(is_nobody(each) or role_of(each) for each in names) else "heading"
        if len(filled) > 1 and all(plain(cell) in self.headings for cell in filled):
            return "heading"
        lone = len(filled) == 1 and number_in(filled[0]) is None and not label
        titled = lone or label == "match" or role_of(filled[0]) in ("date", "place")
        return "title" if titled else _BY_LABEL.get(label, "hand")
