"""Reading a JSON export, through the same readers as anything else that is sent."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, TextIO

from ..game import limits
from ..game.checks.malformed import read_entry, read_hand
from ..game.editions.tables import read_table
from ..game.match.log import CORRECTIONS, AnyCorrection, HandCorrection, Played
from ..game.match.model import Half, Hand, Match
from ..game.match.seats import read_sides
from ..game.problems import Malformed
from ..game.rules.table import Table
from ..game.typed.fields import read_choice, read_flag, read_object
from ..game.typed.numbers import read_number
from ..game.typed.text import read_text
from ..game.words import quoted
from .dates import read_stored_date
from .json_out import AS_THEY_ARE, FORMAT, VERSION
from .json_stream import JsonStream
from .origins import ORIGIN
from .reading import GroupSettings, Reading, at

_TABLE = ("edition", "player_count", "side_count", "rules")
_MATCH = {*AS_THEY_ARE, *_TABLE, "sides", "hands", "halves", "one_side", "corrections"}
_NOT_OURS = "That JSON file is not an export from this scorekeeper."
_MOST_CHANGES = 2**53


def json_matches(text: TextIO, reading: Reading) -> Iterator[Match]:
    stream = JsonStream(text)
    if stream.next_mark() != "{":
        raise Malformed(_NOT_OURS)
    unread = ["format", "version", "group", "matches"]
    for _ in stream.each("{}"):
        key = stream.value()
        if key not in unread:
            raise Malformed(f"{_NOT_OURS} {quoted(key)} does not belong where it is.")
        unread.remove(key)
        stream.take(":")
        if key == "matches":
            for number, _ in enumerate(stream.each("[]"), 1):
                with at(f"Match {number:,}"):
                    match = _match(stream.value())
                yield match
        elif key == "group":
            with at("The group"):
                reading.settings = _settings(stream.value())
        elif key == "version":
            _check_version(stream.value())
        elif stream.value() != FORMAT:
            raise Malformed(_NOT_OURS)
    if unread:
        raise Malformed(f"{_NOT_OURS} It has no {quoted(unread[0])}.")
    if stream.next_mark():
        raise Malformed("The file goes on after the end of the export. Import one export at a time.")


def _check_version(raw: object) -> None:
    with at("Version"):
        version = read_number(raw, 1, _MOST_CHANGES)
    if version > VERSION:
        raise Malformed(
            f"That export is version {version}, from a newer scorekeeper. "
            f"This one reads version {VERSION}: upgrade it, then import the file again."
        )


def _settings(raw: object) -> GroupSettings:
    fields = read_object(raw, ["name", "last_rules", "rule_sets"])
    sets = [read_object(each, ["name", *_TABLE]) for each in _list(fields, "rule_sets", 10 * limits.RULE_SETS)]
    last = fields.get("last_rules")
    return GroupSettings(
        read_text(fields.get("name"), limits.NAME),
        None if last is None else _table(read_object(last, _TABLE)),
        [(read_text(each.get("name"), limits.NAME), _table(each)) for each in sets],
    )


def _table(fields: dict[str, Any]) -> Table:
    return _table_from(json.dumps([_needed(fields, key) for key in _TABLE]))


@lru_cache(maxsize=32)
def _table_from(text: str) -> Table:
    edition, players, sides, rules = json.loads(text)
    return read_table(edition, players, read_number(sides, 2, 6), rules, stored=True)


def _needed(fields: dict[str, Any], key: str) -> Any:
    if fields.get(key) is None:
        raise Malformed(f"{quoted(key)} is missing.")
    return fields[key]


def _list(fields: dict[str, Any], key: str, most: int) -> list[Any]:
    items = _needed(fields, key)
    if not isinstance(items, list):
        raise Malformed(f"{quoted(key)} must be a list.")
    if len(items) > most:
        raise Malformed(f"{quoted(key)} holds {len(items):,}. The most is {most:,}.")
    return items


def _count(fields: dict[str, Any], key: str, most: int = _MOST_CHANGES) -> int:
    raw = _needed(fields, key)
    with at(key):
        return read_number(raw, 0, most)


def _match(raw: object) -> Match:
    fields = read_object(raw, _MATCH)
    table, origin = _table(fields), _needed(fields, "origin")
    if not isinstance(origin, str) or not ORIGIN.fullmatch(origin):
        raise Malformed(f"{quoted(origin)} is not a match's origin.")
    hands = _hands(_list(fields, "hands", limits.HANDS), table)
    halves = dict(_half(each, table) for each in _list(fields, "halves", table.seating.sides))
    with at("Corrections"):
        log = [_correction(each, table) for each in _list(fields, "corrections", limits.CORRECTIONS)]
    # Whatever the file says, no id or version in it may be given out again.
    ids = [hand.id for hand in hands] + [each.hand_id for each in log if isinstance(each, HandCorrection)]
    versions = [hand.version for hand in hands] + [half.version for half in halves.values()] + [each.id for each in log]
    return Match(
        table,
        read_sides(_needed(fields, "sides"), table),
        hands,
        played_at=read_stored_date(_needed(fields, "played_at")),
        place=read_text(fields.get("place"), limits.NAME),
        note=read_text(fields.get("note"), limits.NOTE),
        first_dealer=_count(fields, "first_dealer", table.seating.players - 1),
        hands_before=_count(fields, "hands_before", limits.HANDS),
        set_aside=read_flag(fields.get("set_aside")),
        binned=read_flag(fields.get("binned")),
        halves=halves,
        one_side=_one_side(fields.get("one_side", {}), table),
        corrections=log,
        next_hand_id=max(_count(fields, "next_hand_id"), 1 + max(ids, default=0)),
        revision=max([_count(fields, "revision"), *versions]),
        origin=origin,
    )


def _hands(raws: list[Any], table: Table) -> list[Hand]:
    hands: list[Hand] = []
    for number, raw in enumerate(raws, 1):
        with at(f"Hand {number}"):
            fields = read_object(raw, ("id", "version", "sides", "anyway"))
            hand = Hand(_count(fields, "id"), _count(fields, "version"), *_played(fields, table))
            if hand.id <= (hands[-1].id if hands else 0):
                raise Malformed("Its id must be higher than that of the hand before it.")
        hands.append(hand)
    return hands


def _played(fields: dict[str, Any], table: Table) -> Played:
    return Played(list(read_hand(fields.get("sides"), table, stored=True)), read_flag(fields.get("anyway")))


def _half(raw: object, table: Table) -> tuple[int, Half]:
    fields = read_object(raw, ("side", "version", "entry"))
    entry = read_entry(fields.get("entry"), table, stored=True)
    return _count(fields, "side", table.seating.sides - 1), Half(_count(fields, "version"), entry)


def _one_side(raw: object, table: Table) -> dict[str, int]:
    fields = read_object(raw, [item.key for item in table.items if item.input == "one_side"])
    return {key: _count(fields, key, table.seating.sides - 1) for key in fields}


def _correction(raw: object, table: Table) -> AnyCorrection:
    fields = read_object(raw, ("id", "at", "what", "before", "after", "hand_id", "number", "undone"))
    what: Any = read_choice(fields.get("what"), ("hand", "rules", "starts", "hands_before"))
    before, after = (_state(what, fields.get(when), table) for when in ("before", "after"))
    if before is None and after is None:
        raise Malformed("A correction needs a hand before it or after it.")
    which = {key: _count(fields, key) for key in ("hand_id", "number") if what == "hand"}
    at, undone = read_stored_date(fields.get("at")), read_flag(fields.get("undone"))
    correction: AnyCorrection = CORRECTIONS[what](_count(fields, "id"), at, before, after, undone, **which)
    return correction


def _state(what: str, raw: object, table: Table) -> Any:
    """One side of a correction. Undoing it puts this into the match, so it is checked like the rest."""
    if what == "hand":
        return None if raw is None else _played(read_object(raw, ("sides", "anyway")), table)
    if what == "rules":
        return dict(table.with_rules(raw, stored=True).rules)
    if what == "hands_before":
        return read_number(raw, 0, limits.HANDS)
    sides = read_sides([{"start": each} for each in raw] if isinstance(raw, list) else [], table)
    return [side.start for side in sides]
