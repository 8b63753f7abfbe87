"""A pad that was filled in a while ago meets the match as it is now.

A pad names its hand by id, which no removal changes, so a late one can never land on another hand.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from . import play
from .entry import Entry
from .match import Match, Row
from .problems import Conflict, Impossible, Malformed
from .table import Table


class Pad(NamedTuple):
    hand_id: int
    entries: Sequence[Entry]
    version: int | None  # of the saved hand that it opened with
    seen: Mapping[int, int]  # by side, the version of the half that it was filled from
    half: int | None = None  # the side being sent ahead of the others
    anyway: bool = False
    keep_theirs: bool = False


class Disagreement(Conflict):
    """Two phones entered different things, and the second has to choose."""

    def __init__(self, theirs: Sequence[Entry] | None, mine: Sequence[Entry]) -> None:
        super().__init__("Another phone has entered this hand differently.")
        self.theirs, self.mine = theirs, mine  # theirs is None when the hand has been removed


def is_blank(entry: Entry, table: Table) -> bool:
    """Who played alone is asked once for the table, so it is no sign that a side has been counted."""
    return all(key in table.edition.item and table.edition.item[key].input == "one_side" for key in entry)


def send(match: Match, pad: Pad) -> Match:
    if all(is_blank(entry, match.table) for entry in pad.entries) and pad.half is None and not match.halves:
        raise Malformed("Nothing has been entered yet.")
    if pad.hand_id >= match.next_hand_id:
        return _send_next(match, pad)
    if pad.keep_theirs:
        return match
    row = match.row_of(pad.hand_id)
    if row is None:
        raise Disagreement(None, pad.entries)
    return _send_correction(match, pad, row)


def with_halves(match: Match, pad: Pad) -> list[Entry]:
    """The pad's entries, with the sides that it left to other phones filled in."""
    entries = list(pad.entries)
    for side, half in match.halves.items() if pad.hand_id >= match.next_hand_id else ():
        if pad.keep_theirs:
            entries[side] = half.entry
        elif pad.seen.get(side) != half.version and is_blank(entries[side], match.table):
            entries[side] = entries[side] | half.entry
    return entries


def _send_next(match: Match, pad: Pad) -> Match:
    entries = with_halves(match, pad)
    for side, half in match.halves.items():
        unseen = pad.seen.get(side) != half.version and not is_blank(pad.entries[side], match.table)
        if unseen and entries[side] != half.entry:
            raise Disagreement(with_halves(match, pad._replace(keep_theirs=True)), entries)
    if pad.half is None:
        return play.put_hand(match, match.next_number, entries, None, pad.anyway)
    for side, entry in enumerate(entries):
        sent = match.halves.get(side)
        if (side == pad.half or not is_blank(entry, match.table)) and not (sent and sent.entry == entry):
            match = play.put_half(match, side, entry)
    if len(match.halves) < len(entries):
        return match
    try:
        return play.put_hand(match, match.next_number, entries, None, anyway=False)
    except Impossible:
        return match  # the halves stay, for any phone to mend


def _send_correction(match: Match, pad: Pad, row: Row) -> Match:
    entries = list(pad.entries)
    if pad.version is None:  # it opened as the next hand, and another phone saved first
        pairs = zip(entries, row.hand.entries, strict=True)
        entries = [theirs if is_blank(mine, match.table) else mine for mine, theirs in pairs]
    if pad.version != row.hand.version and entries != list(row.hand.entries):
        raise Disagreement(row.hand.entries, entries)
    return play.put_hand(match, row.number, entries, row.hand.version, pad.anyway)
