"""Ranks questions by how well a player's words fit the ways of asking them. SQLite's FTS5 holds those in memory."""

import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches
from math import isclose, log
from threading import Lock
from typing import NamedTuple

from ..question import Question
from .hearing import Heard, hear, known_words, plain_words

# A question's score adds up how typical of its ways each term is, how close its closest way is, and what it mentions.
# The weights came from leaving out an eighth of the ways at a time, and searching for those.
_TRUST = 4.0  # that a term was said because of the question, and not by chance
_UNSEEN_TERMS = 20  # so that a question with few ways is not thought to say the same thing every time
_CLOSEST_WAY = 5.0  # for a way of asking that has just the same terms
_MENTIONED = 1.0  # for each thing that it is about and the player mentioned
_UNMENTIONED = 3.0  # lost for each that they did not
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
        self._db.execute("CREATE VIRTUAL TABLE ways USING fts5(terms, tokenize = porter, content = '')")
        with self._db:
            self._db.executemany(
                "INSERT INTO ways (rowid, terms) VALUES (?, ?)", enumerate(" ".join(terms) for _, terms in rows)
            )

    def _rows_with(self, term: str) -> list[int]:
        with self._lock:
            return [row for (row,) in self._db.execute("SELECT rowid FROM ways(?)", [f'"{term}"'])]

    def hear(self, query: str) -> Heard:
        """With near misspellings put right, and without the names of people."""
        words = plain_words(query)
        capitalised = plain_words(" ".join(word for word in query.split() if word.istitle()))
        strange = [word for word in dict.fromkeys(words) if word not in self._spellings and word.isalpha()]
        meant = {}
        for word in strange[:_RESPELLED]:
            if not self._rows_with(word):
                meant[word] = self._respelled(word) or ("" if word in capitalised else word)
        return hear([*filter(None, (meant.get(word, word) for word in words))], self._prized)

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
                likely[place] += log(1 + _TRUST * len(rows) / (self._size[place] + _UNSEEN_TERMS) / by_chance)
                covered[place] += term.weight
                for row in rows:
                    shared[row].append(term.weight)
        closest = self._closest(shared, all_weight)
        mentioned = Counter(self._question_of[row] for row in {row for term in terms for row in term.mentions})
        fits = []
        for place, typical in likely.items():
            question = self._questions[place]
            unmentioned = len(question.mentions) - mentioned[place]
            score = typical + _CLOSEST_WAY * closest[place] + _MENTIONED * mentioned[place] - _UNMENTIONED * unmentioned
            fits.append(Fit(question, score, covered[place] / all_weight, unmentioned, isclose(closest[place], 1)))
        return sorted(fits, key=lambda fit: -fit.score)

    def _closest(self, shared: dict[int, list[float]], all_weight: float) -> dict[int, float]:
        """For each question, from 0 to 1: how much of what was said one of its ways has, and how little else."""
        closest: dict[int, float] = {}
        for row, weights in shared.items():
            place, closeness = self._question_of[row], sum(weights) / all_weight * len(weights) / self._length_of[row]
            closest[place] = max(closest.get(place, 0), closeness)
        return closest
