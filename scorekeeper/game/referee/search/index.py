"""Ranks questions by how well a player's words fit the ways of asking them. SQLite's FTS5 holds those in memory."""

import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches
from math import log
from threading import Lock
from typing import NamedTuple

from ..question import Question
from .hearing import hear, known_words, plain_words

# A question's score adds up three things. The first is how much likelier each term is in its ways than in all ways.
_TRUST = 6.0  # in that likelihood, against a term turning up by chance
_CLOSEST_WAY = 5.0  # for a way of asking that has just the same terms
_UNMENTIONED = 3.0  # lost for each thing that it is about and the player did not mention
_RESPELLED = 6  # words in one search, to keep nonsense quick


class Fit(NamedTuple):
    question: Question
    score: float
    coverage: float  # the share of the player's terms, by weight, that its ways have
    unmentioned: int


class _Term(NamedTuple):
    ways: dict[int, list[int]]  # by question, the rows that have it
    mentions: list[int]  # rows too
    weight: float


def _ways_of(question: Question) -> Iterable[str]:
    written = dict.fromkeys([question.text, *(answer.verdict for answer in question.answers)])
    return [*question.asked, *(re.sub(r"\{(?!canasta}|natural}|mixed})\w+}", "", text) for text in written)]


class Index:
    def __init__(self, questions: Sequence[Question], prized: Collection[str]) -> None:
        self._questions, self._prized = questions, prized
        spellings = known_words()
        ways: list[tuple[int, set[str]]] = []
        for place, question in enumerate(questions):
            for words in map(plain_words, _ways_of(question)):
                spellings.update(words)
                ways.append((place, set(hear(words, prized).terms)))
        mentions = [(place, terms.split()) for place, each in enumerate(questions) for terms in each.mentions]
        rows = [*ways, *mentions]
        self._spellings = spellings
        self._question_of = [place for place, _ in rows]
        self._length_of = [len(terms) for _, terms in ways]
        self._size: Counter[int] = Counter()
        for place, terms in ways:
            self._size[place] += len(terms)
        self._lock = Lock()
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        self._db.execute("CREATE VIRTUAL TABLE ways USING fts5(terms, tokenize = porter, content = '', detail = none)")
        with self._db:
            self._db.executemany(
                "INSERT INTO ways (rowid, terms) VALUES (?, ?)", enumerate(" ".join(terms) for _, terms in rows)
            )

    def _rows_with(self, term: str) -> list[int]:
        if not term.isalnum():
            return []
        with self._lock:
            return [row for (row,) in self._db.execute("SELECT rowid FROM ways(?)", [f'"{term}"'])]

    def respelled(self, words: list[str]) -> list[str]:
        strange = [word for word in dict.fromkeys(words) if len(word) > 4 and word not in self._spellings]
        meant = {}
        for word in strange[:_RESPELLED]:
            if word.isalpha() and not self._rows_with(word):
                alike = [known for known in self._spellings if known[0] == word[0] and abs(len(known) - len(word)) < 3]
                meant[word] = next(iter(get_close_matches(word, alike, 1, 0.82)), word)
        return [meant.get(word, word) for word in words]

    def _term(self, term: str) -> _Term:
        ways, mentions = defaultdict(list), []
        for row in self._rows_with(term):
            if row < len(self._length_of):
                ways[self._question_of[row]].append(row)
            else:
                mentions.append(row)
        # A word that no question has may be the very thing asked about, so it weighs as the rarest.
        return _Term(ways, mentions, log(1 + len(self._questions) / (len(ways) or 1)))

    def ranked(self, said: Iterable[str]) -> list[Fit]:
        """Every question that shares a term with what was said, best first."""
        terms = [self._term(term) for term in dict.fromkeys(said)]
        all_weight, all_size = sum(term.weight for term in terms), self._size.total()
        likely: defaultdict[int, float] = defaultdict(float)
        covered: defaultdict[int, float] = defaultdict(float)
        shared: defaultdict[int, list[float]] = defaultdict(list)
        for term in terms:
            by_chance = sum(map(len, term.ways.values())) / all_size
            for place, rows in term.ways.items():
                likely[place] += log(1 + _TRUST * len(rows) / (self._size[place] + 20) / by_chance)
                covered[place] += term.weight
                for row in rows:
                    shared[row].append(term.weight)
        closest: defaultdict[int, float] = defaultdict(float)
        for row, weights in shared.items():
            place = self._question_of[row]
            closest[place] = max(closest[place], sum(weights) / all_weight * len(weights) / self._length_of[row])
        mentioned = Counter(self._question_of[row] for row in {row for term in terms for row in term.mentions})
        fits = []
        for place, likelihood in likely.items():
            question = self._questions[place]
            unmentioned = len(question.mentions) - mentioned[place]
            score = likelihood + _CLOSEST_WAY * closest[place] - _UNMENTIONED * unmentioned
            fits.append(Fit(question, score, covered[place] / all_weight, unmentioned))
        return sorted(fits, key=lambda fit: -fit.score)
