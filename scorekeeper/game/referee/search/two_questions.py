"""Two questions in one breath: "how many do we deal, and who starts"."""

from dataclasses import replace
from itertools import pairwise

from .hearing import Heard, word_list


def halves(words: list[str]) -> tuple[list[str], list[str]] | None:
    asks, asks_first = word_list("asks"), word_list("asks_first")
    for place, (word, after) in enumerate(pairwise(words)):
        asked_already = words[0] in asks_first or not asks.isdisjoint(words[:place])
        if word in ("and", "also") and (after in asks or after in asks_first) and asked_already:
            return words[:place], words[place + 1 :]
    return None


def readings(second: Heard, words: list[str], first: Heard) -> list[Heard]:
    """The second half as about the same thing as the first and then, unless its `words` point back, by itself."""
    alone = replace(second, players=second.players or first.players)
    subjects = word_list("subjects").union(() if second.cards else word_list("card_subjects"))
    subject = [term for term in first.terms if term in subjects]
    leaning = replace(alone, terms=[*subject, *second.terms], cards=second.cards or first.cards)
    return [leaning] if subject and not word_list("pronouns").isdisjoint(words) else [leaning, alone]
