"""A question in a player's words gets one ruling if the match is clear, and otherwise the nearest few."""

from functools import lru_cache
from math import exp
from typing import NamedTuple

from ..rules.table import Table
from .own import is_own_ruling, prized_ranks
from .particular import in_particular
from .question import Question, Topic
from .ruling import Ruling, rulings
from .search.hearing import Heard
from .search.index import Fit, Index
from .search.two_questions import halves, readings

_SHOWN = 5
_LIKELY = 0.8  # the chance that the best is what was meant, to be sure
_COVERS = 0.55  # of the question's words, to be sure
_BEARS_ON = 0.35  # of them, to be offered at all
_NEAR = 5.0  # behind the best score


class Reply(NamedTuple):
    rulings: list[Ruling]  # best first; empty when nothing fits
    sure: bool = False  # the first is the answer; otherwise they are only the nearest


def ask(query: str, table: Table) -> Reply:
    index, _ = index_for(table)
    words = index.words(query.replace("?", " and "))
    split = halves(words)
    return (split and _reply_to_two(*split, table)) or _reply(index.hear(words), table)


def _reply_to_two(words: list[str], more_words: list[str], table: Table) -> Reply | None:
    """None unless each half finds a ruling of its own."""
    index, _ = index_for(table)
    heard = index.hear(words)
    first = _reply(heard, table)
    for reading in readings(index.hear(more_words), more_words, heard):
        if (second := _reply(reading, table)).sure:
            break
    if not first.rulings or not second.rulings or first.rulings[0].question is second.rulings[0].question:
        return None
    one, other = first.rulings[0], second.rulings[0]
    if first.sure and second.sure:
        return Reply([_both(one, other)], True)
    nearest = {each.question: each for each in (one, other, *first.rulings, *second.rulings)}
    return Reply([*nearest.values()][:_SHOWN])


def _both(first: Ruling, second: Ruling) -> Ruling:
    """One answer to two questions that were asked in one breath."""
    reason = dict.fromkeys(f"{first.reason} {second.reason}".removesuffix(".").split(". "))
    return first._replace(
        heading=f"{first.heading} {second.heading}",
        verdict=f"{first.verdict} {second.verdict}",
        reason=f"{'. '.join(reason)}.",
        variant="",
        decided_by=tuple(dict.fromkeys([*first.decided_by, *second.decided_by])),
        standard=f"{first.standard} {second.standard}".strip(),
    )


def _reply(heard: Heard, table: Table) -> Reply:
    by_question = {ruling.question: ruling for ruling in rulings(table)}
    index, overruled = index_for(table)
    fits = index.ranked(heard.terms)
    near = [fit for fit in fits[:_SHOWN] if fit.coverage >= _BEARS_ON and fit.score > fits[0].score - _NEAR]
    if not near:
        return Reply([])
    best = near[0].question
    sure = is_clear([fit for fit in fits if fit.question is not overruled.get(best)]) and best is fits[0].question
    if own := next((fit for fit in fits if overruled.get(fit.question) is best), None):
        others = [fit for fit in fits if fit is not own]
        near, sure = [own, *(fit for fit in near if fit is not own)], is_clear(others) and own.coverage >= _COVERS
    return Reply([in_particular(by_question[fit.question], heard, table) for fit in near[:_SHOWN]], sure)


def is_clear(fits: list[Fit]) -> bool:
    best, *others = fits
    if best.verbatim and not any(other.verbatim for other in others):
        return True
    chance = 1 / sum(exp(fit.score - best.score) for fit in fits)
    return chance >= _LIKELY and best.coverage >= _COVERS and not best.unmentioned


def index_for(table: Table) -> tuple[Index, dict[Question, Question]]:
    """Built when first needed, and kept. Games that raise the same questions share it."""
    return _indexed(tuple(ruling.question for ruling in rulings(table)), prized_ranks(table))


@lru_cache(maxsize=12)
def _indexed(questions: tuple[Question, ...], prized: frozenset[str]) -> tuple[Index, dict[Question, Question]]:
    """A table's own ruling may contradict the usual one on its subject, which is then never given ahead of it.

    With the index comes each own ruling that has such a subject, and the usual question.
    """
    index, overruled = Index(questions, prized), {}
    for own in filter(is_own_ruling, questions):
        said = index.hear(index.words(own.asked[0]))
        usual = [fit for fit in index.ranked(said.terms) if fit.question.topic != Topic.OWN]
        if usual and not usual[0].unmentioned and usual[0].coverage >= _BEARS_ON:
            overruled[own] = usual[0].question
    return index, overruled
