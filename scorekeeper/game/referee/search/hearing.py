"""What a question says: its words reduced to the search's terms, and the cards and figures that it names."""

import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from ...cards import BLACK_THREE, RED_THREE, WILD_RANKS

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: number for number, word in enumerate(f"{_UNITS} seventeen eighteen nineteen".split())}
_NUMBERS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)} | {"single": 1}
_SCALES = {"hundred": 100, "thousand": 1000, "grand": 1000}
_SPOKEN = frozenset([*_NUMBERS, *_SCALES])
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8}
_ORDINALS |= {"1st": 1, "2nd": 2, "3rd": 3, "4th": 4, "5th": 5, "6th": 6, "7th": 7, "8th": 8}

ANY_THREE = "any 3"
_CARDS = {"joker": "joker", "ace": "A", "king": "K", "queen": "Q", "jack": "J"}
_CARDS |= {f"{number}s": str(number) for number in range(2, 11)}
_CARDS |= {"3s": ANY_THREE, "red3": RED_THREE, "black3": BLACK_THREE}
_CARD_TERMS = dict.fromkeys(WILD_RANKS, "wild") | {
    ANY_THREE: "any3 trey",
    RED_THREE: "red3 trey",
    BLACK_THREE: "black3 trey",
}
_BEFORE_A_CARD = {"a", "an", "the", "that", "this", "my", "his", "her", "another", "any", "each", "1"}
_COUNTED = {*_CARDS, "card", "wild", "natural", "mixed", "canasta", "player", "meld", "pairhand", "deck", "match"}
_A_HAND = {"hand", "round", "deal"}
_SMALL = 20  # up to here a number counts cards or players; beyond it, it is points


@dataclass
class Heard:
    terms: list[str] = field(default_factory=list)
    cards: Counter[str] = field(default_factory=Counter)  # by rank
    unranked: list[str] = field(default_factory=list)  # cards named only as "wild" or "face"
    figures: list[int] = field(default_factory=list)
    hand_number: int | None = None
    players: int | None = None


class _Synonyms(NamedTuple):
    meanings: dict[str, str]  # by phrase
    beginnings: frozenset[str]  # the words that a longer phrase begins with
    ignored: frozenset[str]
    together: dict[str, str]


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("synonyms.toml").read_text("utf-8"))


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(_data()[name].split())


@cache
def _synonyms() -> _Synonyms:
    data = _data()
    meanings, together = (
        {phrase: meaning for meaning, phrases in data[part].items() for phrase in phrases.split(", ")}
        for part in ("same", "together")
    )
    beginnings = {phrase[: gap.start()] for phrase in meanings for gap in re.finditer(" ", phrase)}
    return _Synonyms(meanings, frozenset(beginnings), word_list("ignored"), together)


def known_words() -> set[str]:
    return {*" ".join(_synonyms().meanings).split(), *_synonyms().ignored, *_NUMBERS, *_SCALES, *_ORDINALS}


def plain_words(text: str) -> list[str]:
    """Lower-case letters and digits only, so nothing that was typed can be search syntax."""
    if text.isascii() and text.replace(" ", "").isalpha():
        return text.lower().split()
    letters = re.sub(r"['’\u0300-\u036f]|(?<=\d),(?=\d{3})", "", unicodedata.normalize("NFKD", text.casefold()))
    spelled = re.sub(r"(?<=\d)k\b", " thousand", re.sub(r"(?<!\w)[-−–](?=\d)", " minus ", letters))
    return re.findall(r"[^\W_]+", spelled)


def _reworded(words: list[str]) -> list[str]:
    meanings, beginnings, *_ = _synonyms()
    out: list[str] = []
    start = 0
    while start < len(words):
        phrase, end = words[start], start + 1
        meaning, start = meanings.get(phrase, phrase), end
        while phrase in beginnings and end < len(words):
            phrase, end = f"{phrase} {words[end]}", end + 1
            if phrase in meanings:
                meaning, start = meanings[phrase], end
        out += meaning.split()
    return out


def _with_figures(words: list[str]) -> list[str]:
    """Most questions have none, and the index hears thousands of them."""
    if not _SPOKEN.isdisjoint(words):
        words = _with_digits(words)
    return [*_with_rows(words)] if sum(map(str.isdigit, words)) > 1 else words


def _with_digits(words: list[str]) -> list[str]:
    """Dictation spells figures out: "thirty two hundred", "one twenty five"."""
    out: list[str] = []
    spoken = False  # the last of `out` is a figure that more words may add to
    for word in words:
        last = int(out[-1]) if out and _is_number(out[-1]) else None
        if word in _SCALES and last is not None:
            thousands, rest = divmod(last, 1000)
            out[-1] = str(thousands * 1000 + rest * _SCALES[word])
        elif word in _NUMBERS and spoken and last and (joined := _joined(last, _NUMBERS[word])):
            out[-1] = str(joined)
        elif word != "and" or not (spoken and last and last % 100 == 0):
            out.append(str(_NUMBERS.get(word, _SCALES.get(word, word))))
        spoken = word in _NUMBERS or word in _SCALES or (spoken and out[-1] != word)
    return out


def _joined(figure: int, more: int) -> int | None:
    if figure % 100 == 0 or (figure >= _SMALL and figure % 10 == 0 and more < 10):
        return figure + more
    return figure * 100 + more if more >= _SMALL and figure < 100 else None


def _with_rows(words: list[str]) -> Iterator[str]:
    """Numbers in a row count nothing: "5 6 7" is a run of cards, and "8 8 8 2" a meld."""
    for digits, group in groupby(words, _is_number):
        row = [*group]
        if digits and len(row) > 2 and all(int(b) == int(a) + 1 for a, b in pairwise(row)):
            row = ["run", *(f"{number}s" for number in row if number in ("2", "3"))]
        elif digits and _is_spelled_out(row) and all(f"{number}s" in _CARDS for number in row):
            row = [f"{number}s" for number in row]
        yield from row


def _is_spelled_out(row: list[str]) -> bool:
    """It starts with a pair, or with the 2 that ends one meld and then a pair, as in "K K 2 9 9 2"."""
    return row[1:2] == row[:1] or (len(row) > 2 and row[0] == "2" and row[1] == row[2])


def _is_number(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) < 8


def hear(words: list[str], prized: Collection[str] = ()) -> Heard:
    """Which natural rank is named seldom matters, so they share one term, all but the edition's `prized` ranks."""
    heard, synonyms = Heard(), _synonyms()
    said = ["", "", *_with_figures(_reworded(words)), "", ""]
    for place, word in enumerate(said[2:-2], 2):
        if word in synonyms.ignored:
            continue
        before, after, number = said[place - 2 : place], said[place + 1], _is_number(word)
        if rank := _rank_by_number(word, before, said[place + 1 : place + 3]) if number else _CARDS.get(word):
            said[place] = word if word in _CARDS else f"{word}s"  # a card now, so it counts nothing after it
            heard.cards[rank] += _how_many(before)
            heard.terms += _CARD_TERMS.get(rank, f"prized rank{rank}" if rank in prized else "rank").split()
        elif number:
            heard.terms += _hear_number(heard, int(word), before, after)
        elif word in _ORDINALS and after in _A_HAND:
            heard.hand_number = _hand_to_play(_ORDINALS[word], before)
            heard.terms.append("nth")
        elif heard.terms and (both := synonyms.together.get(f"{heard.terms[-1]} {word}")):
            heard.terms[-1:] = both.split()
        else:
            heard.terms.append(word)
    heard.unranked = [word for word in said if word in ("wild", "face")]
    return heard


def _how_many(before: list[str]) -> int:
    if _is_number(before[-1]) and int(before[-1]) <= _SMALL:
        return int(before[-1])
    return 2 if "pair" in before else 1


def _hand_to_play(number: int, before: list[str]) -> int:
    """What is needed "after the first hand" is needed in the second."""
    return number + ("after" in before or "finished" in before)


def _rank_by_number(word: str, before: list[str], after: list[str]) -> str | None:
    """A number is a card in "a seven", "7 of hearts" and "K K 2", but a count in "the seven cards"."""
    one_card = before[-1] in _BEFORE_A_CARD and after[0] not in _COUNTED and after[0] != "of"
    after_a_pair = before[0] == before[1] and before[0] in _CARDS and after[0] not in ("joker", "2s", "wild")
    named = one_card or after_a_pair or after == ["of", "suit"] or after[0] == "top"
    return _CARDS.get(f"{word}s") if named else None


def _hear_number(heard: Heard, number: int, before: list[str], after: str) -> list[str]:
    if before[-1] in ("hand", "round") and 0 < number <= _SMALL and after not in _COUNTED - {"meld"}:
        heard.hand_number = _hand_to_play(number, before)
        return ["nth"]
    if after == "player":
        heard.players = number
        return ["several"]
    if 0 < number <= _SMALL and "minus" not in before:
        if after in ("play", "playing") or (before[-1] in ("for", "with", "are", "were") and after not in _COUNTED):
            heard.players = heard.players or number
        return [str(number)]
    if before[-1] != "under":  # "under 3,000" names a line of the table, not a total
        heard.figures.append(-number if "minus" in (before[-1], after) else number)
    return ["thousands" if number >= 1000 else "hundreds" if number >= 200 else "dozens"]
