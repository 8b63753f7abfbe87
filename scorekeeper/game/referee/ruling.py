"""Answers every question for one table, and works out which house rules decided each."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ..rules.kinds import Rule
from ..rules.question import Answer, Question, Topic
from ..rules.table import Table
from . import on_going_out, on_melds, on_opening, on_play, on_scoring, on_the_pile, on_threes

_SUBJECTS = (on_play, on_melds, on_opening, on_the_pile, on_threes, on_going_out, on_scoring)
COMMON = tuple(question for subject in _SUBJECTS for question in subject.QUESTIONS)


class Ruling(NamedTuple):
    question: Question
    verdict: str
    reason: str
    variant: str = ""
    ruled: bool = True  # false where the edition's rule is not known
    decided_by: tuple[Rule, ...] = ()
    standard: str = ""  # what would be said without those house rules

    @property
    def house_rule(self) -> str:
        return "; ".join(rule.label for rule in self.decided_by)

    @property
    def answer(self) -> str:
        decided = f" A house rule decides this: {self.house_rule}." if self.decided_by else ""
        return f"{self.verdict} {self.reason}{decided}"


def no_ruling(table: Table) -> Answer:
    return Answer(
        f"No ruling for {table.edition.name}.",
        "The referee does not have this edition's rule, and another edition's may not hold. Agree on it at the table.",
    )


@lru_cache(maxsize=64)
def rulings(table: Table) -> tuple[Ruling, ...]:
    """Every question, topic by topic, with its answer under these rules."""
    edition, words = table.edition, _in_words(table)
    standard = table.under({})
    standard_words = _in_words(standard)
    # A house rule decided an answer if taking that one rule away changes it.
    without = {key: replace(table, rules={**table.rules, key: table.standard[key]}) for key in table.house_rules}
    found = []
    for question in sorted((*COMMON, *edition.questions), key=lambda each: list(Topic).index(each.topic)):
        answer = _answer(question, table, words)
        if answer is None:
            found.append(Ruling(question, *no_ruling(table), ruled=False))
            continue
        variant = edition.variants.get(question.key, question.variant if edition.classic_play else "")
        ruling = Ruling(question, *answer, variant)
        usual = _answer(question, standard, standard_words) or no_ruling(table)
        if usual != answer:
            decided_by = tuple(
                edition.rule[key]
                for key, other in without.items()
                if _answer(question, other, words | {key: standard_words[key]}) != answer
            )
            was = usual.reason if usual.verdict == answer.verdict else usual.verdict
            ruling = ruling._replace(decided_by=decided_by, standard=was)
        found.append(ruling)
    return tuple(found)


def ruling_on(key: str, table: Table) -> Ruling:
    return next(ruling for ruling in rulings(table) if ruling.question.key == key)


def _in_words(table: Table) -> dict[str, str]:
    words = {rule.key: rule.words(table.rules[rule.key]) for rule in table.settable}
    return words | {"canasta": table.edition.canasta_word}


def _answer(question: Question, table: Table, words: dict[str, str]) -> Answer | None:
    edition = table.edition
    holds = (edition.classic_play or not question.classic) and (not question.needs or question.needs in table.rules)
    source = edition.answers.get(question.key, question.answer if holds else None)
    answer = source(table) if callable(source) else source
    return answer and Answer(*(part.format_map(words) for part in answer))
