"""Finds the rulings that fit a player's question, with SQLite's full-text search held in memory."""

import sqlite3
from collections import defaultdict
from difflib import get_close_matches
from functools import cache
from itertools import pairwise
from math import log
from threading import Lock

from ..editions.tables import read_table
from ..rules.edition import Edition
from ..rules.table import Table
from .ruling import Ruling, rulings
from .vocabulary import FILLER, SPOKEN, WEAK, about_the_game, plain_words, terms

_SHOWN = 5
_IN_THE_ANSWER = 0.3  # what a word found only there counts for
_SIDE_BY_SIDE = 0.5  # for two words found together
_NEARLY_AS_GOOD = 0.45  # of the best score


class _Index:
    """One edition's rulings. Row numbers are places in `rulings`, which house rules never reorder."""

    def __init__(self, edition: Edition) -> None:
        self.lock = Lock()
        self.db = sqlite3.connect(":memory:", check_same_thread=False)
        self.db.execute("CREATE VIRTUAL TABLE rulings USING fts5(question, words, answer, tokenize = porter)")
        self.spellings = set(SPOKEN)
        self.ways: list[list[set[str]]] = []  # of asking each question
        for place, ruling in enumerate(rulings(read_table(edition.key))):
            texts = ruling.question.text, ruling.question.words, ruling.answer if ruling.ruled else ""
            columns = [plain_words(text) for text in texts]
            self.spellings.update(*columns)
            self.ways.append([set(terms(plain_words(way))) for way in [texts[0], *texts[1].split(";")]])
            self.db.execute(
                "INSERT INTO rulings (rowid, question, words, answer) VALUES (?, ?, ?, ?)",
                [place, *(" ".join(terms(column)) for column in columns)],
            )

    def matching(self, phrase: str, columns: str = "question words answer") -> list[int]:
        with self.lock:
            rows = self.db.execute("SELECT rowid FROM rulings(?)", [f'{{{columns}}}: "{phrase}"'])
            return [place for (place,) in rows]

    def respelled(self, word: str) -> str:
        if len(word) < 5 or word in self.spellings or word in FILLER or self.matching(word):
            return word
        alike = [known for known in self.spellings if known[0] == word[0]]
        return next(iter(get_close_matches(word, alike, 1, 0.82)), word)

    def best(self, query: str) -> list[int]:
        words = [self.respelled(word) for word in plain_words(query)]
        said = terms(words)
        found = {term: self.matching(term) for term in said}
        telling = {term for term in found.keys() - WEAK if self.matching(term, "question words")}
        if not about_the_game(words, telling, strange=sum(not places for places in found.values())):
            return []
        scores: defaultdict[int, float] = defaultdict(float)
        for term, places in found.items():
            asked = self.matching(term, "question words")
            for place in places:
                rarity = log(1 + len(self.ways) / len(asked or places))
                scores[place] += rarity * (1 if place in asked else _IN_THE_ANSWER)
        for pair in set(pairwise(said)):
            for place in self.matching(" ".join(pair), "question words"):
                scores[place] += _SIDE_BY_SIDE
        # Of two rulings with the same words, prefer the one that is asked in just those words.
        for place in scores:
            scores[place] *= 1 + max(len(way & found.keys()) / len(way | found.keys()) for way in self.ways[place])
        order = sorted(scores, key=lambda place: (-scores[place], place))[:_SHOWN]
        return [place for place in order if scores[place] >= _NEARLY_AS_GOOD * scores[order[0]]]


_index = cache(_Index)


def search(query: str, table: Table) -> list[Ruling]:
    """Best first. Empty when nothing fits."""
    every = rulings(table)
    return [every[place] for place in _index(table.edition).best(query)]
