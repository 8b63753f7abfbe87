"""A pad that was filled in a while ago meets the match as it is now.

A pad names its hand by id, which no removal changes, so a late one can never land on another hand.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from ..checks.slips import entered_twice
from ..entry import Entry
from ..problems import Conflict, Impossible, Malformed, Problem, Refusal
from ..rules.table import Table
from ..scoring import hand_scores
from ..three_way import merge
from . import changes, doubts, halves
from .halves import Parts, entries_of, mark, side_part
from .model import Match, Row


class Pad(NamedTuple):
    hand_id: int
    parts: Parts
    shown: Mapping[str, str]  # the mark that each part had when the pad was filled with it
    version: int | None = None  # of the saved hand that it opened with
    ahead: Collection[int] = ()  # the sides that it sends ahead of the others; none for the whole hand
    anyway: str | None = None  # the `hand_mark` of the hand that the table was asked about; empty for whatever it is
    keep_theirs: bool = False
    overrule: str = ""  # `Disagreement.against`, once the sender has seen it and chosen their own

    def sends(self, name: str) -> bool:
        """An answer for the whole table goes with any half."""
        return not self.ahead or not isinstance(self.parts[name], dict) or name in map(side_part, self.ahead)

    def edited(self) -> list[str]:
        return [name for name, part in self.parts.items() if mark(part) != self.shown[name]]


class Disagreement(Conflict):
    """The pad would overwrite something that it never showed, so its sender has to choose."""

    def __init__(self, theirs: Sequence[Entry] | None, mine: Sequence[Entry], sides: Sequence[int]) -> None:
        super().__init__("This hand has been entered differently.")
        self.theirs, self.mine, self.sides = theirs, mine, sides  # theirs is None when the hand is not on the sheet
        self.against = halves.digest(theirs)


def as_next_hand(pad: Pad, table: Table) -> Pad:
    """Without any half that it only showed, since that belongs to the earlier hand."""
    own = pad.edited() if pad.version is None else pad.parts
    blank = halves.parts_of([{}] * table.seating.sides, table)
    return pad._replace(
        parts=blank | {name: pad.parts[name] for name in own}, shown=dict.fromkeys(blank, ""), version=None
    )


def for_another_side(pad: Pad, side: int, meant: int) -> Pad:
    """It was typed under the wrong side."""
    parts: Parts = pad.parts | {side_part(side): {}, side_part(meant): pad.parts[side_part(side)]}
    return pad._replace(parts=parts, shown={**pad.shown, side_part(side): ""}, ahead=[meant])


def send(match: Match, pad: Pad) -> Match:
    row, table = match.row_of(pad.hand_id), match.table
    if not row and (pad.hand_id != match.next_hand_id or pad.version is not None):  # removed, or lost in a restore
        if pad.keep_theirs:
            return match
        raise Disagreement(None, entries_of(pad.parts, table), range(len(match.sides)))
    if row and pad.ahead and not any(pad.parts[side_part(side)] for side in pad.ahead):
        return match  # it takes back halves, and they have become a hand
    parts = settled(match, pad)
    anyway = pad.anyway in ("", halves.hand_mark(parts, table))
    if row:
        return _correct(match, row, entries_of(parts, table), anyway)
    changes.still_playing(match)
    return _send_ahead(match, pad, parts, anyway) if pad.ahead else _send_whole(match, parts, anyway)


def settled(match: Match, pad: Pad) -> Parts:
    """The hand's present parts, with those that the pad has changed."""
    table, row = match.table, match.row_of(pad.hand_id)
    present = halves.present_parts(match, pad.hand_id)
    marks = {name: mark(part) for name, part in present.items()}
    sent = {name: mark(part) for name, part in pad.parts.items() if pad.sends(name)}
    if row and row.hand.version == pad.version:
        return present | {name: pad.parts[name] for name in sent if sent[name] != marks[name]}
    merged, clashes = merge(pad.shown, sent, marks)
    changed = {name: pad.parts[name] for name in merged if merged[name] != marks[name]}
    mine = present | changed
    # A saved hand is one thing, so any change to one that the pad never showed needs a look at the whole.
    theirs = present if row else mine | {name: present[name] for name in clashes}
    outcomes = zip(_outcome(mine, table), _outcome(theirs, table), strict=True)
    differing = [side for side, (one, other) in enumerate(outcomes) if one != other]
    if pad.keep_theirs or not differing:
        return theirs
    disagreement = Disagreement(entries_of(theirs, table), entries_of(mine, table), differing)
    if pad.overrule != disagreement.against:
        raise disagreement
    return mine


def _outcome(parts: Parts, table: Table) -> list[Any]:
    """For each side, what matters to the players: counts and points that come to one score are no disagreement."""
    entries = entries_of(parts, table)
    unscored = [item.key for item in table.items_in_use if not item.score]
    return [
        (score, bool(entry), [entry.get(key) for key in unscored])
        for score, entry in zip(hand_scores(entries, table), entries, strict=True)
    ]


def _correct(match: Match, row: Row, entries: Sequence[Entry], anyway: bool) -> Match:
    _needs_something(entries, match.table)
    corrected = changes.put_hand(match, row.number, entries, row.hand.version, anyway)
    if corrected is not match and not anyway and (doubled := entered_twice(entries, match.table)):
        raise doubts.Doubtful(*doubled)
    return corrected


def _send_whole(match: Match, parts: Parts, anyway: bool) -> Match:
    _needs_something(entries_of(parts, match.table), match.table)
    repeated = list(doubts.repeated(match, parts))
    match = halves.with_halves(match, {side: parts[side_part(side)] for side in match.halves})
    return _add(match, parts, anyway, repeated)


def _send_ahead(match: Match, pad: Pad, parts: Parts, anyway: bool) -> Match:
    entries = {side: parts[side_part(side)] for side in pad.ahead}
    if not any(pad.parts[side_part(side)] or pad.shown[side_part(side)] for side in pad.ahead):
        raise Malformed("Nothing has been entered for this side. If it has nothing, tap Save once the others are in.")
    if not anyway and (repeated := list(doubts.repeated(match, parts))):
        raise doubts.Repeated(*repeated)
    match = halves.with_answers(halves.with_halves(match, entries), parts)
    if len(match.halves) < len(match.sides):
        return match
    try:
        return _add(match, parts, anyway=False)
    except Refusal:
        return match  # the halves stay, for any phone to mend


def _add(match: Match, parts: Parts, anyway: bool, repeated: Sequence[Problem] = ()) -> Match:
    """Every doubt is raised at once, because one "anyway" answers them all."""
    slips = [] if anyway else [*repeated, *doubts.left_out_or_doubled(match, parts)]
    try:
        added = changes.put_hand(match, match.next_number, entries_of(parts, match.table), None, anyway)
    except Impossible as impossible:
        raise Impossible(*impossible.problems, *slips) from None
    if slips:
        raise (doubts.Repeated if repeated else doubts.Doubtful)(*slips)
    return added


def stopping(match: Match) -> Refusal | None:
    """Why halves that are all in have not become a hand."""
    try:
        if len(match.halves) == len(match.sides):
            _add(match, halves.present_parts(match, match.next_hand_id), anyway=False)
    except Refusal as refusal:
        return refusal
    return None


def _needs_something(entries: Sequence[Entry], table: Table) -> None:
    if all(halves.is_blank(entry, table) for entry in entries):
        raise Malformed("Nothing has been entered yet.")
