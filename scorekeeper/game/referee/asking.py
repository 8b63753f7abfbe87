"""A question in a player's words gets one ruling if the match is clear, and otherwise the nearest few."""

from functools import lru_cache
from typing import NamedTuple

from ..rules.table import Table
from .own import prized_ranks
from .particular import in_particular
from .question import Question, Topic
from .ruling import Ruling, rulings
from .search.hearing import hear, plain_words
from .search.index import Fit, Index

_SHOWN = 5
_CLEAR_LEAD = 2.5  # over the next best score
_COVERS = 0.55  # of the question's words, to be sure
_BEARS_ON = 0.35  # of them, to be offered at all
_NEAR = 7.0  # behind the best score


class Reply(NamedTuple):
    rulings: list[Ruling]  # best first; empty when nothing fits
    sure: bool = False  # the first is the answer; otherwise they are only the nearest


# Built at the first search, so start-up never waits for it. Tables whose games raise the same questions share one.
_index = lru_cache(maxsize=12)(Index)


def ask(query: str, table: Table) -> Reply:
    by_question = {ruling.question: ruling for ruling in rulings(table)}
    prized = prized_ranks(table)
    index = _index(tuple(by_question), prized)
    heard = hear(index.words_of(query), prized)
    fits = index.ranked(heard.terms)
    near = [fit for fit in fits[:_SHOWN] if fit.coverage >= _BEARS_ON and fit.score > fits[0].score - _NEAR]
    if not near:
        return Reply([])
    best, sure = near[0].question, _is_clear(fits)
    own = next((fit for fit in fits if best in _overruled_by(fit.question, index, prized)), None)
    if own:
        near, sure = [own, *(fit for fit in near if fit is not own)][:_SHOWN], sure and own.coverage >= _COVERS
    elif len(near) > 1 and near[1].question in _overruled_by(best, index, prized):
        sure = _is_clear([fit for fit in fits if fit is not near[1]])
    return Reply([in_particular(by_question[fit.question], heard, table) for fit in near], sure)


def _is_clear(fits: list[Fit]) -> bool:
    best, *others = fits
    leads = not others or best.score - others[0].score >= _CLEAR_LEAD
    return leads and best.coverage >= _COVERS and not best.unmentioned


def _overruled_by(question: Question, index: Index, prized: frozenset[str]) -> list[Question]:
    """A table's own ruling may contradict the usual one on its subject, so that one is never given ahead of it."""
    if question.topic != Topic.OWN or question.mentions:
        return []
    fits = index.ranked(hear(plain_words(question.asked[0]), prized).terms)
    return [fit.question for fit in fits if fit.question.topic != Topic.OWN and not fit.unmentioned][:1]
