"""A pad that was filled in a while ago meets the match as it is now.

A pad names its hand by id, which no removal changes, so a late one can never land on another hand.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ..entry import Entry, same_hand
from ..problems import Conflict, Impossible, Malformed, Problem
from ..rules.table import Table
from ..scoring import as_played
from . import changes
from .model import Half, Match, Row

OneSide = Mapping[str, int]  # what is asked once for the table, such as who played alone: the side, by item


class Pad(NamedTuple):
    hand_id: int
    entries: Sequence[Entry]
    version: int | None  # of the saved hand that it opened with
    seen: Mapping[int, int]  # by side, the version of the half that it was filled from
    seen_one_side: OneSide
    half: int | None = None  # the side being sent ahead of the others
    anyway: bool = False
    keep_theirs: bool = False
    overrule: int | None = None  # the version that it was compared with, and is to replace


class Disagreement(Conflict):
    """Two phones entered different things, and the second has to choose."""

    def __init__(self, theirs: Sequence[Entry] | None, mine: Sequence[Entry]) -> None:
        super().__init__("Another phone has entered this hand differently.")
        self.theirs, self.mine = theirs, mine  # theirs is None when the hand is not on the sheet


class Forgotten(Impossible):
    """A whole part of the pad was left out. That is nearly always a slip, so the table is asked."""


def _left_out(match: Match, entries: Sequence[Entry]) -> Iterator[Problem]:
    table = match.table
    for side, entry in enumerate(as_played(entries, table)):
        if is_blank(entry, table) and not table.edition.scores_nothing(side, entries, table):
            yield Problem("Nothing has been entered for this side.", side=side)
    if any("total" not in entry for entry in entries):
        for item in table.items:
            if item.input == "one_side" and not any(item.key in entry for entry in entries):
                yield Problem(f"Nobody is marked as {item.label.lower()}.", item.key)


def is_blank(entry: Entry, table: Table) -> bool:
    """What is asked once for the table is no sign that this side has been counted."""
    return not _apart([entry], table)[0][0]


def _apart(entries: Sequence[Entry], table: Table) -> tuple[list[Entry], OneSide]:
    keys = [item.key for item in table.items if item.input == "one_side"]
    own = [{key: value for key, value in entry.items() if key not in keys} for entry in entries]
    return own, {key: side for side, entry in enumerate(entries) for key in keys if key in entry}


def _together(own: Sequence[Entry], one_side: OneSide) -> list[Entry]:
    return [{key: True for key in one_side if one_side[key] == side} | entry for side, entry in enumerate(own)]


def moved(entries: Sequence[Entry], side: int, to: int, table: Table) -> list[Entry]:
    """One side's entry on its own, as another side's."""
    own, one_side = _apart(entries, table)
    return _together([own[side] if each == to else {} for each in range(len(own))], one_side)


def sent_ahead(match: Match) -> list[Entry]:
    """The next hand, as far as its halves are in."""
    own = [match.halves[side].entry if side in match.halves else {} for side in range(len(match.sides))]
    return _together(own, match.one_side)


def completed(match: Match, pad: Pad) -> list[Entry]:
    """The pad's entries, with whatever it left to other phones filled in."""
    own, one_side = _apart(pad.entries, match.table)
    row = match.row_of(pad.hand_id)
    if pad.hand_id == match.next_hand_id:
        for side, half in match.halves.items():
            if pad.keep_theirs or (not own[side] and pad.seen.get(side) != half.version):
                own[side] = half.entry
        unseen = {key: side for key, side in match.one_side.items() if pad.seen_one_side.get(key) != side}
        one_side = {**one_side, **match.one_side} if pad.keep_theirs else {**unseen, **one_side}
    elif row and pad.version is None:  # it opened as the next hand, and another phone saved first
        saved, saved_one_side = _apart(row.hand.entries, match.table)
        own = [mine or theirs for mine, theirs in zip(own, saved, strict=True)]
        one_side = {**saved_one_side, **one_side}
    return _together(own, one_side)


def send(match: Match, pad: Pad) -> Match:
    if (side := pad.half) is not None:  # what is typed under other sides is not finished
        pad = pad._replace(entries=moved(pad.entries, side, side, match.table), seen={side: pad.seen.get(side, 0)})
    if pad.hand_id == match.next_hand_id:
        return _send_next(match, pad)
    if pad.keep_theirs:
        return match
    row = match.row_of(pad.hand_id)
    if row is None:  # removed, or lost with a restored backup
        raise Disagreement(None, pad.entries)
    return _send_correction(match, pad, row)


def _send_next(match: Match, pad: Pad) -> Match:
    entries = completed(match, pad)
    own, one_side = _apart(entries, match.table)
    for side, version in pad.seen.items():
        if version and own[side] and side not in match.halves:
            raise Conflict(f"What was sent for {match.names[side]} has been taken back. Check it, then save again.")
    if _overwrites_unseen(match, pad, own, one_side):
        raise Disagreement(completed(match, pad._replace(keep_theirs=True)), entries)
    if pad.half is None:
        _needs_something(entries, match.table)
        return _add(match, entries, pad.anyway)
    if not own[pad.half] and pad.half not in match.halves:  # a blank half only ever takes back one that was sent
        raise Malformed(f"Nothing has been entered for {match.names[pad.half]} yet.")
    halves = {side: Half(changes.revised(match).revision, entry) for side, entry in enumerate(own) if entry}
    halves |= {side: half for side, half in match.halves.items() if half.entry == own[side]}
    match = changes.put_halves(match, halves, one_side)
    if len(halves) < len(entries):
        return match
    try:
        return _add(match, entries, anyway=False)
    except Impossible:
        return match  # the halves stay, for any phone to mend


def _overwrites_unseen(match: Match, pad: Pad, own: Sequence[Entry], one_side: OneSide) -> bool:
    """Whether it differs from something that another phone sent, and that this pad never showed."""
    halves = (pad.seen.get(side) != version and own[side] != entry for side, (version, entry) in match.halves.items())
    answers = (side not in (pad.seen_one_side.get(key), one_side.get(key)) for key, side in match.one_side.items())
    return any(halves) or any(answers)


def _add(match: Match, entries: Sequence[Entry], anyway: bool) -> Match:
    added = changes.put_hand(match, match.next_number, entries, None, anyway)
    if not anyway and (left_out := list(_left_out(match, entries))):
        raise Forgotten(*left_out)
    return added


def stopping(match: Match) -> Impossible | None:
    """Why halves that are all in have not become a hand."""
    try:
        if len(match.halves) == len(match.sides):
            _add(match, sent_ahead(match), anyway=False)
    except Impossible as refusal:
        return refusal
    return None


def _send_correction(match: Match, pad: Pad, row: Row) -> Match:
    entries = completed(match, pad)
    _needs_something(entries, match.table)
    if row.hand.version not in (pad.version, pad.overrule):
        if same_hand(entries, row.hand.entries):
            return match
        raise Disagreement(row.hand.entries, entries)
    return changes.put_hand(match, row.number, entries, row.hand.version, pad.anyway)


def _needs_something(entries: Sequence[Entry], table: Table) -> None:
    if all(is_blank(entry, table) for entry in entries):
        raise Malformed("Nothing has been entered yet.")
