"""The questions that tables argue about, read from the files in questions/. docs/referee.md describes those."""

import tomllib
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import Any, Literal, NamedTuple


class Topic(StrEnum):
    """Each but the first has a file of its name."""

    OWN = "This table's own"
    SET_UP = "Set-up"
    TURN = "A turn"
    MELDS = "Melds"
    OPENING = "The initial meld"
    PILE = "The pile"
    THREES = "The 3s"
    GOING_OUT = "Going out"
    SCORING = "Scoring"
    SPECIAL_HANDS = "Special hands"


class Answer(NamedTuple):
    verdict: str  # true by itself, whatever was asked
    reason: str
    variant: str = ""  # what other tables do
    when: str = ""  # facts of tonight's game that must all hold; "!" before one that must not
    shown: Literal["page", "list", "search"] = "page"  # the widest place: the rule page has the fewest
    ruled: bool = True


def holds(when: str, facts: Container[str]) -> bool:
    return all((fact.lstrip("!") in facts) != fact.startswith("!") for fact in when.split())


@dataclass(frozen=True, eq=False)
class Question:
    key: str
    topic: Topic
    text: str
    asked: tuple[str, ...]  # other ways of asking it
    mentions: tuple[str, ...] = ()  # whoever asks it uses one of the terms in each of these
    answers: tuple[Answer, ...] = ()  # the first that holds is given; with none, this game does not raise it
    also: Mapping[str, str] = field(default_factory=dict)  # sentences that end the reason, each by its `when`
    particular: str = ""  # how to answer when a figure or a thing is named
    cards: str = ""  # a picture, as laying.py writes melds


def _question(key: str, topic: Topic, data: dict[str, Any]) -> Question:
    lists: dict[str, Any] = {
        "asked": tuple(data["asked"].splitlines()),
        "mentions": tuple(data["mentions"]),
        "answers": tuple(Answer(**answer) for answer in data["answers"]),
    }
    return Question(key, topic, **data | lists)


@cache
def questions() -> tuple[Question, ...]:
    folder = files(__package__) / "questions"
    return tuple(
        _question(key, topic, data)
        for topic in list(Topic)[1:]
        for key, data in tomllib.loads((folder / f"{topic.name.lower()}.toml").read_text("utf-8")).items()
    )
