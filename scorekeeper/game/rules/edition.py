"""What an edition is made of. The editions themselves are in editions/."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..cards import BLACK_THREE
from ..entry import Entry
from ..problems import Problem
from .item import Item
from .kinds import Rule
from .question import Answer, Question
from .shared_rules import SHARED_RULES

if TYPE_CHECKING:
    from .table import Table

Teams = list[tuple[int, ...]]


@dataclass(frozen=True, eq=False)
class Seating:
    players: int
    sides: int
    deal: int
    draw: int = 1
    standard: Mapping[str, Any] = field(default_factory=dict)  # where it differs from the edition's

    @property
    def key(self) -> str:
        return f"{self.players}-{self.sides}"

    @property
    def sizes(self) -> list[int]:
        """Players on each side. An odd one joins the last side."""
        size, odd = divmod(self.players, self.sides)
        return [size] * (self.sides - 1) + [size + odd]

    @property
    def label(self) -> str:
        if self.players == self.sides:
            return f"{self.players} players" + (", each alone" if self.players > 2 else "")
        if self.players % self.sides:
            return f"{self.players} players, {' against '.join(map(str, self.sizes))}"
        return f"{self.players} players in {self.sides} sides"


def each_for_itself(entries: Sequence[Entry]) -> Teams:
    return [(side,) for side in range(len(entries))]


@dataclass(frozen=True, eq=False)
class Edition:
    key: str
    name: str
    known_by: str  # the line by which a table recognises its game
    seatings: tuple[Seating, ...]  # the usual one first
    standard: Mapping[str, Any]  # the house rules it has, with their standard values
    main_rules: tuple[str, ...]  # shown first; the rest are folded away
    items: tuple[Item, ...]
    own_rules: tuple[Rule, ...] = ()
    canasta_word: str = "canasta"
    classic_play: bool = False  # the turn and the pile are Classic's, so Classic's rulings hold
    hands_dealt: int = 1  # to each player: a hand, or a hand and a foot
    one_meld_a_rank: bool = True
    canastas_close: bool = False  # a canasta is exactly seven cards
    melds_black_threes: bool = True
    take_no_wilds: tuple[str, ...] = (BLACK_THREE,)
    answers: Mapping[str, Answer | Callable[[Table], Answer]] = field(default_factory=dict)  # to common questions
    questions: tuple[Question, ...] = ()  # that only this edition raises
    variants: Mapping[str, str] = field(default_factory=dict)  # by question: what other tables do
    teams: Callable[[Sequence[Entry]], Teams] = each_for_itself  # which sides share their melds this hand
    wins_outright: Callable[[Entry], bool] = lambda entry: False
    scores_nothing: Callable[[int, Sequence[Entry], Table], str] = lambda side, entries, table: ""  # or why
    malformed: Callable[[Entry], Iterable[Problem]] = lambda entry: ()
    impossible: Callable[[Sequence[Entry], Table], Iterable[Problem]] = lambda entries, table: ()

    @cached_property
    def item(self) -> dict[str, Item]:
        return {item.key: item for item in self.items}

    @cached_property
    def rule(self) -> dict[str, Rule]:
        return {rule.key: rule for rule in (*SHARED_RULES, *self.own_rules)}
