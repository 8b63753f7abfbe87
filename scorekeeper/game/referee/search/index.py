"""Ranks questions by how well a player's words fit the ways of asking them. SQLite's FTS5 holds those in memory."""

import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches
from itertools import chain, pairwise
from math import isclose, log, sqrt
from threading import Lock
from typing import NamedTuple

from ..question import Question
from .hearing import Heard, hear, known_words, plain_words

# A question's score is the log of its odds. The weights are a logistic regression's, on ways left out one at a time.
_TYPICAL = 0.3  # for terms that its ways have more often than others' do
_IN_ORDER = 0.23  # the same, for two terms side by side
_COVERED = 3.8  # for having every term somewhere in its ways
_CLOSEST_WAY = 4.5  # for a way of asking that has just the same terms
_MENTIONED = 1.2  # for each thing that it is about and the player mentioned
_UNMENTIONED = 1.4  # lost for each that they did not
_UNSAID = 0.45  # lost for terms that its ways usually have and the player did not use

_TRUST, _TRUST_IN_ORDER = 4.0, 0.5  # that a term, or two, was said because of the question and not by chance
_UNSEEN_TERMS = 20  # so that a question with few ways is not thought to say the same thing every time
_USUAL, _ALWAYS = 0.2, 0.9  # shares of a question's ways
_RESPELLED = 6  # words in one search, to keep nonsense quick


class Fit(NamedTuple):
    question: Question
    score: float
    coverage: float  # the share of the player's terms, by weight, that its ways have
    unmentioned: int
    verbatim: bool  # one of its ways has just these terms


class _Term(NamedTuple):
    ways: dict[int, list[int]]  # by question, the rows that have it
    mentions: list[int]  # rows too
    weight: float


def _ways_of(question: Question) -> Iterable[str]:
    written = dict.fromkeys([question.text, *(answer.verdict for answer in question.answers)])
    return [*question.asked, *(re.sub(r"\{(?!canasta}|natural}|mixed})\w+}", "", text) for text in written)]


def _usual_terms(ways: list[list[str]]) -> dict[str, float]:
    """Each with how surprising it is for a player to leave it out."""
    counts = Counter(chain.from_iterable(map(set, ways)))
    return {term: -log(1 - min(n / len(ways), _ALWAYS)) for term, n in counts.items() if n > _USUAL * len(ways)}


class Index:
    def __init__(self, questions: Sequence[Question], prized: Collection[str]) -> None:
        self._questions, self._prized = questions, prized
        written = [[*map(plain_words, _ways_of(question))] for question in questions]
        heard = [[hear(words, prized).terms for words in each] for each in written]
        ways = [(place, terms) for place, each in enumerate(heard) for terms in each]
        mentions = [(place, terms.split()) for place, each in enumerate(questions) for terms in each.mentions]
        rows = [*ways, *mentions]
        self._spellings = known_words().union(*chain.from_iterable(written))
        self._usual = [*map(_usual_terms, heard)]
        self._question_of = [place for place, _ in rows]
        self._length_of = [len(set(terms)) for _, terms in ways]
        self._size: Counter[int] = Counter()
        for place, length in zip(self._question_of, self._length_of, strict=False):
            self._size[place] += length
        self._lock = Lock()
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        self._db.execute("CREATE VIRTUAL TABLE ways USING fts5(terms, tokenize = porter, content = '')")
        with self._db:
            self._db.executemany(
                "INSERT INTO ways (rowid, terms) VALUES (?, ?)", enumerate(" ".join(terms) for _, terms in rows)
            )

    def _rows_with(self, term: str) -> list[int]:
        with self._lock:
            return [row for (row,) in self._db.execute("SELECT rowid FROM ways(?)", [f'"{term}"'])]

    def words(self, query: str) -> list[str]:
        """With near misspellings put right, and without the names of people."""
        words = plain_words(query)
        capitalised = plain_words(" ".join(word for word in query.split() if word.istitle()))
        strange = [word for word in dict.fromkeys(words) if word not in self._spellings and word.isalpha()]
        meant = {}
        for word in strange[:_RESPELLED]:
            if not self._rows_with(word):
                meant[word] = self._respelled(word) or ("" if word in capitalised else word)
        return [*filter(None, (meant.get(word, word) for word in words))]

    def hear(self, words: list[str]) -> Heard:
        return hear(words, self._prized)

    def _respelled(self, word: str) -> str:
        alike = [known for known in self._spellings if known[0] == word[0] and abs(len(known) - len(word)) < 3]
        return "".join(get_close_matches(word, alike, 1, 0.82)) if len(word) > 4 else ""

    def _term(self, term: str) -> _Term:
        ways, mentions = defaultdict(list), []
        for row in self._rows_with(term):
            if row < len(self._length_of):
                ways[self._question_of[row]].append(row)
            else:
                mentions.append(row)
        # A word that no question has may be the very thing asked about, so it weighs as the rarest.
        return _Term(ways, mentions, log(1 + len(self._questions) / (len(ways) or 1)))

    def ranked(self, said: Sequence[str]) -> list[Fit]:
        """Every question that shares a term with what was said, best first."""
        terms = {term: self._term(term) for term in said}
        typical = self._typical(terms.values(), _TRUST)
        in_order = self._typical(map(self._term, dict.fromkeys(map(" ".join, pairwise(said)))), _TRUST_IN_ORDER)
        all_weight = sum(term.weight for term in terms.values())
        closest = self._closest(terms.values(), all_weight)
        mentioned = Counter(self._question_of[row] for row in {row for term in terms.values() for row in term.mentions})
        covered: defaultdict[int, float] = defaultdict(float)
        for term in terms.values():
            for place in term.ways:
                covered[place] += term.weight
        fits = []
        for place in typical:
            question = self._questions[place]
            coverage = covered[place] / all_weight
            unmentioned = len(question.mentions) - mentioned[place]
            score = (
                _TYPICAL * typical[place] / sqrt(len(terms))
                + _IN_ORDER * in_order[place]
                + _COVERED * coverage
                + _CLOSEST_WAY * closest[place]
                + _MENTIONED * mentioned[place]
                - _UNMENTIONED * unmentioned
                - _UNSAID * sum(surprise for term, surprise in self._usual[place].items() if term not in terms)
            )
            fits.append(Fit(question, score, coverage, unmentioned, isclose(closest[place], 1)))
        return sorted(fits, key=lambda fit: -fit.score)

    def _typical(self, terms: Iterable[_Term], trust: float) -> defaultdict[int, float]:
        typical: defaultdict[int, float] = defaultdict(float)
        all_size = self._size.total()
        for term in terms:
            by_chance = sum(map(len, term.ways.values())) / all_size
            for place, rows in term.ways.items():
                typical[place] += log(1 + trust * len(rows) / (self._size[place] + _UNSEEN_TERMS) / by_chance)
        return typical

    def _closest(self, terms: Iterable[_Term], all_weight: float) -> dict[int, float]:
        """For each question, from 0 to 1: how much of what was said one of its ways has, and how little else."""
        weight: defaultdict[int, float] = defaultdict(float)
        shared: Counter[int] = Counter()
        for term in terms:
            rows = [*chain.from_iterable(term.ways.values())]
            shared.update(rows)
            for row in rows:
                weight[row] += term.weight
        closest: defaultdict[int, float] = defaultdict(float)
        for row, count in shared.items():
            closeness = weight[row] / all_weight * count / self._length_of[row]
            if closeness > closest[place := self._question_of[row]]:
                closest[place] = closeness
        return closest
