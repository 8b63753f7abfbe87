"""A question that tables argue about. The referee has the common ones, and an edition may add its own."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from .table import Table


class Topic(StrEnum):
    SET_UP = "Set-up"
    TURN = "A turn"
    MELDS = "Melds"
    OPENING = "The initial meld"
    PILE = "The pile"
    THREES = "The 3s"
    GOING_OUT = "Going out"
    SCORING = "Scoring"


class Answer(NamedTuple):
    """A rule's key in braces, as in {going_out}, stands for its value tonight, and {canasta} for the edition's word."""

    verdict: str  # one line
    reason: str  # must make sense without the question, since the rule page is made of these


@dataclass(frozen=True)
class Question:
    key: str
    topic: Topic
    text: str
    words: str  # other ways of asking it, for the search
    answer: Answer | Callable[[Table], Answer | None] | None  # None: no ruling
    variant: str = "Tables seldom change this."  # Classic tables, that is; other editions name their own
    classic: bool = False  # the answer is Classic's, and holds only where the play is
    needs: str = ""  # a house rule that the edition must have for the answer to hold
    in_rules: bool = True  # on the rule page; not if it only restates another
