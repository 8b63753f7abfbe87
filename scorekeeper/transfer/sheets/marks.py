"""The figures on a sheet that someone kept, each with its side and hand, gathered into matches."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ...game import limits
from ...game.problems import Malformed
from ...game.typed.numbers import read_sum
from ...game.typed.text import person
from ...game.words import quoted
from ..dates import IN_A_TITLE, Dates
from ..grid import Row
from ..reading import Reading, placed
from ..vocabulary import plain, players_in, role_and_owner, role_of
from .columns import COMMA_ADVICE, MOST_SIDES, Layout, number_in

_FACTS = ("match", "date", "place", "edition", "target")
# A date beside such a word is the file's, not the match's.
_OF_THE_FILE = re.compile("export|print|generat|creat|updat|saved|download", re.IGNORECASE)
_SPLIT_NUMBER = re.compile(r"-?[0-9]?[1-46-9],[0-9]{3}")
_MOST_MARKS = limits.HANDS * MOST_SIDES * 3  # a start, a score and a total
_A_DASH = {"-", "–", "—"}


class Mark(NamedTuple):
    """What one row says of one side."""

    row: Row
    kind: str  # "hand", "total" or "start"
    hand: int | None
    side: str  # the same however the name is spelled
    name: str
    player: str
    score: int | None
    total: int | None
    note: str


@dataclass
class Block:
    """Rows that belong together: one match, or part of one."""

    facts: dict[str, str]
    after: str  # what came before it: a "heading", a "total", a "gap", or nothing of note
    marks: list[Mark] = field(default_factory=list)

    def check_size(self) -> None:
        if len(self.marks) > _MOST_MARKS:
            raise Malformed(f"{self.marks[_MOST_MARKS].row.where}: a match holds at most {limits.HANDS} hands.")

    @property
    def hands(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.kind == "hand"]


@lru_cache(maxsize=256)
def _side_key(name: str) -> str:
    return " & ".join(sorted(map(person, players_in(name) or [name])))


class MarkReader:
    """Reads down the sheet. A blank match, date or hand means the same as above."""

    def __init__(self, layout: Layout, reading: Reading) -> None:
        self.layout, self.reading = layout, reading
        self.first = {role.kind: column for column, role in reversed(list(enumerate(layout.roles))) if not role.side}
        self.figures = layout.columns("score", "minus")
        self.labels = layout.columns("hand", "match", "date", "ignore", "side", "player")
        self.sure_labels = layout.columns("side", "player", "date")
        self.notes, self.players = layout.columns("note"), layout.columns("player")
        self.own = {
            side: [layout.columns(*kinds, side=side) for kinds in (["side"], ["score", "minus"], ["total"], ["start"])]
            for side in layout.sides
        }
        dated = [row.cell(self.first["date"]) for row in layout.rows] if "date" in self.first else []
        self.dates = Dates(dated, reading)
        self.names = self._names(layout.headings)
        self.facts = dict.fromkeys(_FACTS, "")
        self.hand: int | None = None

    def blocks(self) -> list[Block]:
        blocks: dict[tuple[str, str, int], Block] = {}
        section, after, scores, last = 0, "", 0, 0
        opponents: set[str] = set()
        for row in self.layout.titles:
            self._title(row)
        for row in self.layout.rows:
            cells = self._cells(row)
            if self._is_heading(row, cells):
                section, after, self.hand = section + 1, "heading", None
                continue
            kind = self._kind(row, cells)
            if not kind:
                continue
            if not after and row.number > last + 1 > 1 and "hand" not in self.first and len(self.own) > 1:
                after = "gap"
            last = row.number
            marks = list(self._marks(row, cells, kind))
            before, opponents = opponents, {mark.side for mark in marks} if len(self.own) > 1 else set()
            if kind != "total" and (after in ("total", "gap") or (before and before != opponents)):
                section += 1
            key = self.facts["match"], self.facts["date"][:10], section
            if kind == "total" and blocks and not self._names_a_match(cells):
                key = next(reversed(blocks)) if key not in blocks else key
            if key not in blocks:
                blocks[key] = Block(dict(self.facts), after)
            blocks[key].marks += marks
            after = "total" if kind == "total" and "hand" not in self.first else ""
            if "hand" not in self.first:  # numbered hands may yet turn out to be several matches
                blocks[key].check_size()
            scores += len(self.own)
            if len(blocks) > limits.IMPORT_MATCHES or scores > limits.IMPORT_ROWS:
                most = f"{limits.IMPORT_MATCHES:,} matches and {limits.IMPORT_ROWS:,} scores"
                raise Malformed(f"{row.where}: a file holds at most {most}. Import it in parts.")
        return list(blocks.values())

    def _cells(self, row: Row) -> list[str]:
        cells, width = row.cells, len(self.layout.roles)
        cells += [""] * (width - len(cells))
        strays = [cell for cell in cells[width:] if number_in(cell) is not None]
        if noted := [cells[column] for column in self.notes if cells[column].isdigit()]:
            strays += noted if any(_SPLIT_NUMBER.fullmatch(",".join(cells[at : at + 2])) for at in self.figures) else []
        if strays:
            raise Malformed(f"{row.where} has {quoted(strays[0])} beyond its scores. {COMMA_ADVICE}")
        return cells

    def _names(self, headings: list[str]) -> dict[int, str]:
        """From the headings over each side's scores."""
        names = {}
        for side, (_, scores, _, _) in self.own.items():
            parts = (role_and_owner(headings[column]) for column in scores)
            owners = [owner if role else headings[at] for at, (role, owner) in zip(scores, parts, strict=True)]
            names[side] = " & ".join(dict.fromkeys(owner for owner in owners if owner and not owner.isdigit()))
        return names

    def _title(self, row: Row) -> None:
        title = " ".join(row.cells)[:200]
        if "date" not in self.first and (found := IN_A_TITLE.search(title)) and not _OF_THE_FILE.search(title):
            with suppress(Malformed):  # it may only look like a date
                self.facts["date"] = self.dates.read(found[0], row.where)

    def _is_heading(self, row: Row, cells: list[str]) -> bool:
        """The headings again, perhaps with other names, or a line such as "Game 2" on its own."""
        filled = list(filter(None, cells))
        if len(filled) == 1:
            self._title(row)
            return role_of(plain(filled[0]).partition(" ")[0]) == "match"
        if not all(cells[at] and number_in(cells[at]) is None and cells[at] not in _A_DASH for at in self.figures):
            return False
        others = [at for at in self.first.values() if at not in self.figures and self.layout.headings[at]]
        same = all(plain(cells[at]) == plain(self.layout.headings[at]) for at in others or self.figures)
        if same or (not others and all(players_in(cells[at]) for at in self.figures)):
            self.names = self._names(cells)
            return True
        return False

    def _names_a_match(self, cells: list[str]) -> bool:
        label = cells[self.first["match"]] if "match" in self.first else ""
        return bool(label) and not role_of(label)

    def _kind(self, row: Row, cells: list[str]) -> str:
        """What the row is, or "" if it holds no score. Takes note of its match, date and hand."""
        hand = cells[self.first["hand"]] if "hand" in self.first else ""
        labels = self.sure_labels if hand.isdigit() else self.labels  # a numbered hand of the Final is no total
        words = [cells[column] for column in labels if cells[column][:1].isalpha()]
        told = next((role for word in words if (role := role_of(word)) in ("total", "start")), "")
        scored = any(cells[column] for column in self.figures) or (told and any(map(number_in, cells)))
        lone_words = sum(map(bool, cells)) == 1 and re.search(r"[^\W\d]{3}", row.text)
        if lone_words or not scored or role_of(hand or cells[0]) == "summary":
            if re.search(r"[^\W\d]", row.text):
                self.reading.notes.setdefault("skipped", f"{row.where} has no scores, so it was left out.")
            if not lone_words and not scored and not told:
                self._take_facts(row, cells)
            return ""
        told = told or ("total" if role_and_owner(hand)[0] == "total" else "")
        if not told or self._names_a_match(cells):
            self._take_facts(row, cells, dated=not told)
        if told or "hand" not in self.first:
            return told or "hand"
        if hand:
            found = re.fullmatch(r"(?:[^\W\d]+\.?|#)? ?#?([0-9]{1,6})(?:[.,]0*|[^\W\d]{1,2}|\))?", hand)
            if not found:
                raise Malformed(f"{row.where}: {quoted(hand)} is not the number of a hand.")
            self.hand = int(found[1])
        elif self.layout.sides != [0]:
            return "total"  # a line of figures between the numbered hands
        elif self.hand is None:
            raise Malformed(f"{row.where}: the number of the hand is missing.")
        return "hand" if self.hand else "start"

    def _take_facts(self, row: Row, cells: list[str], dated: bool = True) -> None:
        given = {kind: cell for kind in _FACTS if kind in self.first and (cell := cells[self.first[kind]])}
        if "date" in given and dated:
            given["date"] = self.dates.read(given["date"], row.where)
        elif "date" in given:
            del given["date"]
        if any(given.get(kind, self.facts[kind]) != self.facts[kind] for kind in ("match", "date")):
            self.facts["place"] = ""
        self.facts |= given

    def _marks(self, row: Row, cells: list[str], kind: str) -> Iterator[Mark]:
        note = " ".join(filter(None, (cells[column] for column in self.notes)))
        player = " & ".join(filter(None, (cells[column] for column in self.players)))
        for side, (named, scores, totals, starts) in self.own.items():
            name = " & ".join(filter(None, (cells[column] for column in named)))
            name = sys.intern(name or (self.names[side] if side else player))
            if not side and kind == "total" and role_of(name) == "total":
                name = ""
            if not side and not name:
                if kind == "total":
                    continue  # of every side together, which says nothing about the match
                raise Malformed(f"{row.where}: the score has no side or player beside it.")
            key = _side_key(name) if name and (named or not side) else sys.intern(f"{_side_key(name)} {side}")
            score, total, start = (self._sum(row, cells, columns) for columns in (scores, totals[:1], starts))
            if start is not None:
                yield Mark(row, "start", None, key, name, player, start, None, "")
            yield Mark(row, kind, self.hand, key, name, sys.intern(player), score, total, note)
            note = ""

    def _sum(self, row: Row, cells: list[str], columns: list[int]) -> int | None:
        total = None
        for column in columns:
            if cell := cells[column]:
                try:
                    points = 0 if cell in _A_DASH else read_sum(cell, -limits.TOTAL, limits.TOTAL)
                except Malformed as refusal:
                    raise placed(refusal, f"{row.where}, under {quoted(self.layout.title(column))}") from None
                total = (total or 0) + (-abs(points) if self.layout.roles[column].kind == "minus" else points)
        return total
