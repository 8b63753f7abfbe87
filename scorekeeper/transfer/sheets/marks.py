"""Takes from each row the cells that its role and their columns' roles account for. The rest are noted as unused."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

from ...game.problems import Malformed
from ...game.typed.text import person
from ...game.words import quoted
from ..dates import Dates, date_in
from ..grid import GridRow
from ..headings import find_edition, is_nobody, plain, players_in, role_and_owner, role_of
from ..reading import Reading
from .roles import UNKNOWN, Layout, number_in, read_points
from .rows import hand_number, label_of

_GAME = re.compile(r"([^\W\d]+) ?#?\d+\b")
_OF_THE_FILE = re.compile("export|print|generat|creat|updat|saved|download", re.IGNORECASE)  # its date is no match's
_TIME = re.compile(r"\d?\d:\d\d(:\d\d)?")
_MAY_NAME_A_WINNER = ("winner", "total", "side", "player")  # columns, on a Winner row
_FIGURES_OR_NAMES = re.compile(r"\d|[&/+]|\b(?:and|vs?)\b")


class Facts(NamedTuple):
    """What holds for a row. A blank means the same as above."""

    match: str = ""
    date: str = ""
    place: str = ""
    edition: str = ""
    target: str = ""
    title: str = ""  # one that stands where a date did


@dataclass(slots=True)
class Mark:
    """What one row says of one side."""

    row: GridRow
    facts: Facts
    kind: str  # the role of a row
    hand: int | None
    side: str = ""  # the same however the name is spelled
    name: str = ""
    player: str = ""
    score: int | None = None
    words: str = ""  # the row's label, or who is said to have won
    note: str = ""
    after: str = ""  # what came before it: a "heading", "game", "total", "winner" or "gap"
    of_its_hand: bool = False  # a total that may be the sum of its own hand alone

    @property
    def who(self) -> tuple[str, str]:
        return self.side, self.player


@lru_cache(maxsize=256)
def side_key(name: str) -> str:
    return " & ".join(sorted(map(person, players_in(name) or [name])))


@lru_cache(maxsize=256)
def _words_of(name: str) -> list[str]:
    return [] if is_nobody(name) else plain(side_key(name)).split()


class MarkReader:
    def __init__(self, layout: Layout, reading: Reading) -> None:
        self.layout, self.reading = layout, reading
        self.of = lru_cache(maxsize=None)(layout.of)
        self.sides, self.figures = layout.sides, layout.of("score", "minus", "across", "total", "start")
        titles = (row.text for row, role in zip(layout.rows, layout.row_roles, strict=True) if role == "title")
        dated = [row.cell(column) for column in layout.of("date") for row in layout.rows]
        self.dates = Dates([*dated, *map(date_in, titles)], reading)
        self.across = sorted(layout.of("across"), key=lambda at: hand_number(layout.headings[at]) or 0)
        self.ignored = layout.of("ignore") if "columns" in reading.options else []  # a guess is not the user's say
        self.names, self.players = dict.fromkeys(self.sides, ""), dict.fromkeys(self.sides, "")
        below = zip(layout.rows, layout.row_roles[1:], strict=False)
        self.above_headings = {row.number for row, role in below if role == "heading"}
        self.met: set[str] = set()  # the words of the names so far
        self.facts, self.after = Facts(), ""
        self.hand: int | None = None
        self.waiting: list[tuple[GridRow, list[int]]] = []  # a date or a title that no score has followed yet
        self.row, self.cells = layout.rows[0], [""]

    def marks(self) -> Iterator[Mark]:
        last = 0
        for row, role in self.reading.paced(zip(self.layout.rows, self.layout.row_roles, strict=True)):
            self.row, self.cells = row, self.layout.cells(row)
            self.after = self.after or ("gap" if self.row.number > last + 1 else "")
            last = self.row.number
            if role in ("title", "heading", "players"):
                {"title": self._title, "heading": self._heading, "players": self._players}[role]()
            elif role not in (UNKNOWN, "ignore"):
                self._take(*self.ignored)
                yield from self._scores(role)
            self._take(*self.ignored)
            if role != "ignore" and any(self.cells):
                self.reading.leave(self.row, (at for at, cell in enumerate(self.cells) if cell))
        self._stop_waiting()

    def _take(self, *columns: int) -> str:
        taken = [self.cells[at] for at in columns if self.cells[at]]
        for at in columns:
            self.cells[at] = ""
        return " & ".join(taken)

    def _points(self, *columns: int) -> int | None:
        total = None
        for column in columns:
            if cell := self._take(column):
                try:
                    points = number_in(cell) or read_points(cell)
                except Malformed as why:
                    raise self.reading.fault(f"Under {quoted(self.layout.title(column))}: {why}", self.row) from None
                total = (total or 0) + (-abs(points) if self.layout.columns[column].kind == "minus" else points)
        return total

    def _stop_waiting(self) -> None:
        while self.waiting:
            self.reading.leave(*self.waiting.pop())

    def _title(self) -> None:
        filled = [at for at, cell in enumerate(self.cells) if cell]
        first = self.cells[filled[0]]
        if len(filled) == 2 and (fact := role_of(first)) in ("place", "edition", "target"):
            self.facts = self.facts._replace(**{fact: self._take(filled[1])})
            self._take(filled[0])
        for at in filled:
            rest = self._rest_of_title(at)
            beside_others = len(filled) > 1 and rest == self.cells[at] and not role_of(rest)
            names = is_nobody(rest) or self.met & {*plain(rest).split()}
            if not (beside_others or names or _FIGURES_OR_NAMES.search(rest)):
                self._take(at)

    def _rest_of_title(self, at: int) -> str:
        """Uses what it says of the match below: its date, its number, or its edition."""
        words, column = self.cells[at], self.of("date")
        if edition := find_edition(words):
            self.facts = self.facts._replace(edition=edition)
            return ""
        if day := "" if _OF_THE_FILE.search(words) or column not in ([], [at]) else date_in(words):
            self._stop_waiting()
            self.facts, self.waiting = (
                self.facts._replace(date=self.dates.read(day, self.row), title=""),
                [(self.row, [at])],
            )
            words = _TIME.sub("", words.replace(day, "")).strip(" ,:-")
        if (game := _GAME.match(words)) and role_of(game[1]) == "match":
            self.after, self.hand = "game", None
            return words[game.end() :]
        at_a_break = (self.after or self.row.number in self.above_headings) and not self.waiting
        if at_a_break and (self.facts.date or self.facts.title) and not column and not role_of(words):
            self.facts = self.facts._replace(date="", title=words)  # such as "Easter", where a date stood before
            self.waiting = [(self.row, [at] if _FIGURES_OR_NAMES.search(words) else [])]
            return ""
        return words

    def _heading(self) -> None:
        first = self.row.number <= self.layout.heading_row
        headings = self.layout.headings if first else self.cells
        for side in filter(None, self.sides):
            parts = [(*role_and_owner(headings[at]), headings[at]) for at in self.of("score", "minus", side=side)]
            owners = dict.fromkeys(owner if role else heading for role, owner, heading in parts)
            if name := " & ".join(each for each in owners if each and not each.isdigit()):
                self.names[side], self.players[side] = name, ""
            self._take(*self.of("score", "minus", "total", side=side))
        for at, cell in enumerate(self.cells):
            known = (first or role_of(cell) or cell in self.layout.headings) and not re.search(r"\d{3}", cell)
            rest = self._rest_of_title(at) if cell and (date_in(cell) or not known) else cell
            if known or (rest != cell and not _FIGURES_OR_NAMES.search(rest)):
                self._take(at)
        self.after, self.hand = "game" if self.after == "game" else "heading", None

    def _players(self) -> None:
        self._take(*(at for at, cell in enumerate(self.cells) if role_of(cell) in ("side", "player")))
        for side in filter(None, self.sides):
            self.players[side] = f"{self.players[side]} & {self._take(*self.of('score', side=side))}".strip(" &")

    def _scores(self, kind: str) -> Iterator[Mark]:
        label = self._label(kind)
        day = self.facts.date
        self._take_facts()
        notes = [at for at in self.of("note") if number_in(self.cells[at]) is None]  # a figure is no note
        note = " ".join(filter(None, map(self._take, notes)))
        # Where each row names its side, a row with no figure may be a score that is missing.
        scored = kind == "winner" or self.sides == [0] or any(self.cells[at] for at in self.figures)
        marks = [mark for side in self.sides for mark in self._of_side(side, kind, label)] if scored else []
        if winner := self._take(*(self.of(*_MAY_NAME_A_WINNER) if kind == "winner" else self.of("winner", side=0))):
            marks.append(Mark(self.row, self.facts, "winner", self.hand, words=winner))
        if marks:
            marks[0].after, marks[0].note, self.waiting = self.after, note, []
            self.after = "" if kind not in ("total", "winner") else "winner" if self.after == "winner" else kind
        else:
            self.waiting += [(self.row, self.of("date"))] * (day != self.facts.date)
            self.reading.leave(self.row, notes)
        yield from marks

    def _label(self, kind: str) -> str:
        """Takes the row's label, and the number of its hand."""
        hand = self._take(*self.of("hand"))
        words = self._take(*self.of("label")) or hand
        if kind != "hand" and not words:
            others = self.of("side", "player", "date", "match", UNKNOWN)
            self._take(*[at for at in others if label_of(self.cells[at]) == kind][:1])
        number = hand_number(hand.rpartition(" ")[0] if label_of(hand) in ("part", "minus") else hand)  # "2 Base"
        if number is not None:
            self.hand = number
        elif kind == "hand" and self.of("hand") and (hand or self.sides != [0]):
            self.hand = (self.hand or 0) + 1
        return plain(words)

    def _take_facts(self) -> None:
        given = {kind: cell for kind in Facts._fields if (cell := self._take(*self.of(kind)))}
        if "date" in given:
            given["date"] = self.dates.read(given["date"], self.row)
        if (facts := self.facts._replace(**given)) != self.facts:
            moved_on = facts[:2] != self.facts[:2] and self.of("place")
            self.facts = facts._replace(place=given.get("place", "")) if moved_on else facts

    def _of_side(self, side: int, kind: str, label: str) -> Iterator[Mark]:
        won = bool(side) and any(self.cells[at] for at in self.of("winner", side=side))
        name = self._take(*self.of("side", *["winner"] * won, side=side))
        player = self.players[side] if side else self._take(*self.of("player"))
        name = self.names[side] = sys.intern(name or (self.names[side] if side or self.of("label") else "") or player)
        if not side and not name:
            if kind != "total" and any(self.cells[at] for at in self.figures):
                raise self.reading.fault("The score has no side or player beside it.", self.row)
            return
        self.met.update(_words_of(name), _words_of(player))
        key = side_key(name) if name and list(self.names.values()).count(name) == 1 else f"side {side}"
        mark = partial(Mark, self.row, self.facts, side=key, name=name, player=sys.intern(player))
        scores, across = self.of("score", "minus", side=side), self.across
        if kind == "winner":
            if words := self._take(*scores) or ("" if side else name):
                yield mark(kind, None, words=words)
            return
        if (start := self._points(*self.of("start", side=side))) is not None:
            yield mark("start", None, score=start)
        yield from (mark(kind, hand, score=self._points(at)) for hand, at in enumerate(across, 1) if self.cells[at])
        if not across:
            score = self._points(*scores)
            score = -abs(score) if score and kind == "minus" else score
            yield mark("start" if self.hand == 0 and kind == "hand" else kind, self.hand, score=score, words=label)
        for total in (self._points(at) for at in self.of("total", side=side) if self.cells[at]):
            yield mark("total", self.hand, score=total, of_its_hand=not across and kind != "total")
        if words := "won" if won else "" if side else self._take(*self.of("winner", side=0)):
            yield mark("winner", self.hand, words=words)
