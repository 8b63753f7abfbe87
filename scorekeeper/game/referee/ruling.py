"""Answers every question for one table, and works out which house rules decided each."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ..rules.kinds import Rule
from ..rules.table import Table
from .own import own_questions
from .question import Question, holds, questions
from .tonight import blanks, facts


class Ruling(NamedTuple):
    question: Question
    heading: str  # the question, in this edition's words
    verdict: str
    reason: str
    variant: str = ""
    shown: str = "page"
    ruled: bool = True  # false where the rules are silent
    decided_by: tuple[Rule, ...] = ()
    standard: str = ""  # what would be said without those house rules

    @property
    def house_rule(self) -> str:
        return "; ".join(rule.label for rule in self.decided_by)

    @property
    def answer(self) -> str:
        decided = f" A house rule decides this: {self.house_rule}." if self.decided_by else ""
        return f"{self.verdict} {self.reason}{decided}"


class _Game:
    """One table's facts and blanks, worked out once for all the questions."""

    def __init__(self, table: Table) -> None:
        self.facts, self.blanks = facts(table), blanks(table)

    def ruling(self, question: Question) -> Ruling | None:
        answer = next((each for each in question.answers if holds(each.when, self.facts)), None)
        if not answer:
            return None
        also = (sentence for when, sentence in question.also.items() if holds(when, self.facts))
        texts = question.text, answer.verdict, " ".join([answer.reason, *also]), answer.variant
        heading, verdict, reason, variant = (text.format_map(self.blanks) for text in texts)
        return Ruling(question, heading, verdict, reason, variant, answer.shown, answer.ruled)

    def says(self, question: Question) -> tuple[str, str]:
        ruling = self.ruling(question)
        return (ruling.verdict, ruling.reason) if ruling else ("", "")


@lru_cache(maxsize=64)
def rulings(table: Table) -> tuple[Ruling, ...]:
    """Every question that this game raises, topic by topic, with its answer under these rules."""
    tonight, standard = _Game(table), _Game(table.under({}))
    rule = table.edition.rule
    # A house rule decided an answer if taking that one rule away changes it.
    without = {key: _Game(replace(table, rules={**table.rules, key: table.standard[key]})) for key in table.house_rules}
    found = [Ruling(question, question.text, *question.answers[0][:2]) for question in own_questions(table)]
    for ruling in filter(None, map(tonight.ruling, questions())):
        said, usual = (ruling.verdict, ruling.reason), standard.says(ruling.question)
        if usual != said:
            decided_by = tuple(rule[key] for key, game in without.items() if game.says(ruling.question) != said)
            ruling = ruling._replace(decided_by=decided_by, standard=usual[usual[0] == ruling.verdict], variant="")
        found.append(ruling)
    return tuple(found)


def listed_rulings(table: Table) -> list[Ruling]:
    """Without those that only say what this game does not have."""
    return [ruling for ruling in rulings(table) if ruling.shown != "search"]


def ruling_on(key: str, table: Table) -> Ruling:
    return next(ruling for ruling in rulings(table) if ruling.question.key == key)
