"""The table's own rulings and scores, as questions. Their words are the users', so they are never templates."""

import re

from ..rules.item import Item
from ..rules.table import Table
from ..words import figure, quoted
from .question import Answer, Question, Topic
from .search.hearing import hear, plain_words

_RULING = "own_ruling_"
_WAYS = (
    "what is {} worth",
    "how many points for {}",
    "how much is {}",
    "what is {}",
    "we got {}",
    "{} bonus or penalty",
)


def own_questions(table: Table) -> list[Question]:
    return [
        *(_ruling(number, text) for number, text in enumerate(table.rules["own_rulings"], 1)),
        *(_extra(number, item, table) for number, item in enumerate(_extras(table), 1)),
    ]


def prized_ranks(table: Table) -> frozenset[str]:
    """The natural ranks that score something of their own tonight, so that it matters which one a question names."""
    named = {rank for item in _extras(table) for rank in hear(plain_words(item.label)).cards}
    return frozenset(named | {rank for item in table.items_in_use if item.made_of for rank in item.takes})


def _extras(table: Table) -> list[Item]:
    return [item for item in table.items_in_use if item.own]


def is_own_ruling(question: Question) -> bool:
    return question.key.startswith(_RULING)


def _ruling(number: int, text: str) -> Question:
    answer = Answer(text, "This is the table's own ruling, and comes before any other.")
    asked = (text, *re.split(r"[.;!?]", text))
    return Question(f"{_RULING}{number}", Topic.OWN, f"Our ruling: {quoted(text)}", asked, answers=(answer,))


def _extra(number: int, item: Item, table: Table) -> Question:
    name, points = item.label, item.worth(table)
    verdict = f"“{name}” costs {figure(-points)}." if points < 0 else f"“{name}” scores {figure(points)}."
    if needed := table.to_go_out.get(item):
        reason = f"It is a {table.edition.canasta_word} of this table's own, and going out needs {needed}."
    elif item.made_of:
        reason = f"It is a {table.edition.canasta_word} of this table's own. Its cards count their points as well."
    elif item.alone:
        reason = "It is a special hand of this table's own. It ends the hand, and its side scores that value alone."
    else:
        reason = "It is a score of this table's own."
    mentions = tuple(hear(plain_words(name), prized_ranks(table)).terms)
    asked = tuple(way.format(name) for way in _WAYS)
    return Question(
        f"extra_{number}", Topic.OWN, f"What is “{name}” worth?", asked, mentions, (Answer(verdict, reason),)
    )
