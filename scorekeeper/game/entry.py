"""An entry: one side's part of a hand, as it was entered.

Keys are those of the edition's items, flat ("canastas.natural"), and zeros are left out.
Cards are either points or counts by value. "typed.melded" keeps a sum as it was typed.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any

Entry = dict[str, Any]
Cards = int | dict[str, int]
TYPED = "typed."
CANASTAS = "canastas."


def points(cards: Cards) -> int:
    return cards if isinstance(cards, int) else sum(int(value) * count for value, count in cards.items())


def canastas(entry: Entry) -> dict[str, int]:
    """Counts by kind."""
    return {key.removeprefix(CANASTAS): count for key, count in entry.items() if key.startswith(CANASTAS)}


def canasta_count(entry: Entry) -> int:
    return sum(canastas(entry).values())


def has_melded(entry: Entry) -> bool:
    return "melded" in entry or "net_cards" in entry or "out" in entry or bool(canastas(entry))


def added(entries: Iterable[Entry]) -> Entry:
    """Partners' entries as one."""
    whole: Entry = {}
    for entry in entries:
        for key, value in entry.items():
            before = whole.get(key)
            if before is None or isinstance(value, str | bool):
                whole[key] = before or value
            elif isinstance(before, dict) and isinstance(value, dict):
                whole[key] = dict(Counter(before) + Counter(value))
            else:
                whole[key] = points(before) + points(value)
    return whole


def same_hand(one: Iterable[Entry], other: Iterable[Entry]) -> bool:
    """However its sums were typed."""
    mine, theirs = (
        [{key: each[key] for key in each if not key.startswith(TYPED)} for each in hand] for hand in (one, other)
    )
    return mine == theirs


def nested(entry: Entry) -> dict[str, Any]:
    """The entry as the API and exports spell it: {"canastas": {"natural": 1}}."""
    fields: dict[str, Any] = {}
    for key, value in entry.items():
        group, dot, name = key.partition(".")
        if dot:
            fields.setdefault(group, {})[name] = value
        else:
            fields[key] = value
    return fields
