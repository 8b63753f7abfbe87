"""An entry: one side's part of a hand, as it was entered.

Keys are those of the table's items, flat ("canastas.natural"), and zeros are left out.
Cards are either points or counts by value. "typed.melded" keeps a sum as it was typed.
"""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

Entry = dict[str, Any]
Cards = int | dict[str, int]
TYPED = "typed."
CANASTAS = "canastas."
EXTRAS = "extras."


def extra_key(name: str) -> str:
    """The name is users' text and the key names a form field, so the key spells it in hex."""
    return EXTRAS + name.encode().hex()


def extra_name(key: str) -> str:
    """Empty unless it is the key of an extra."""
    with suppress(ValueError):  # a key in a refusal may be anything that was sent
        return bytes.fromhex(key.removeprefix(EXTRAS)).decode() if key.startswith(EXTRAS) else ""
    return ""


def spelled(key: str) -> str:
    """The key as the API spells it: "extras.Book of 5s"."""
    name = extra_name(key)
    return EXTRAS + name if name else key


def points(cards: Cards) -> int:
    return cards if isinstance(cards, int) else sum(int(value) * count for value, count in cards.items())


def added(entries: Iterable[Entry]) -> Entry:
    """Partners' entries as one."""
    whole: Entry = {}
    for entry in entries:
        for key, value in entry.items():
            before = whole.get(key)
            if before is None or isinstance(value, str) or before is value is True:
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
        group, dot, name = spelled(key).partition(".")
        if dot:
            fields.setdefault(group, {})[name] = value
        else:
            fields[key] = value
    return fields
