"""Everything that changes a match's score. Each takes a match and gives the changed one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from .. import limits
from ..checks.hand import impossibilities
from ..entry import Entry, same_hand
from ..problems import Conflict, Impossible, Malformed
from ..rules.table import Table
from .model import Correction, Half, Hand, Match, Row, now


def revised(match: Match, **changes: Any) -> Match:
    return replace(match, revision=match.revision + 1, **changes)


def put_hand(match: Match, number: int, entries: Sequence[Entry], version: int | None, anyway: bool) -> Match:
    """Saves the next hand or corrects an earlier one. The same hand sent again changes nothing."""
    if number == match.next_number and version is None:
        return _add_hand(match, entries, anyway)
    if not 0 < number < match.next_number:
        raise Conflict(f"There is no hand {number} to correct. The next hand is number {match.next_number}.")
    row = match.sheet.rows[number - 1]
    if version != row.hand.version and same_hand(entries, row.hand.entries):
        return match
    _still_at(row, version)
    if list(entries) == list(row.hand.entries):
        return match
    return _set_hand(match, row.hand.id, [list(entries), _marked(match, number, entries, anyway)])


def remove_hand(match: Match, number: int, version: int | None) -> Match:
    if not 0 < number < match.next_number:
        raise Conflict(f"There is no hand {number}. It may have been removed already.")
    row = match.sheet.rows[number - 1]
    _still_at(row, version)
    return _set_hand(match, row.hand.id, None)


def put_halves(match: Match, halves: Mapping[int, Half], one_side: Mapping[str, int]) -> Match:
    _still_playing(match)
    return revised(match, halves=halves, one_side=one_side)


def change_rules(match: Match, table: Table) -> Match:
    if table.rules == match.table.rules:
        return match
    return _logged(match, "rules", dict(match.table.rules), dict(table.rules), table=table)


def change_starts(match: Match, starts: Sequence[int]) -> Match:
    before = [side.start for side in match.sides]
    if list(starts) == before:
        return match
    sides = [side._replace(start=start) for side, start in zip(match.sides, starts, strict=True)]
    return _logged(match, "starts", before, list(starts), sides=sides)


def change_hands_before(match: Match, count: int) -> Match:
    if count == match.hands_before:
        return match
    return _logged(match, "hands_before", match.hands_before, count, hands_before=count)


def undo(match: Match, correction_id: int) -> Match:
    """Puts back what it changed, and nothing else. That is itself logged, so it can be undone in turn."""
    correction = next((each for each in match.corrections if each.id == correction_id), None)
    if correction is None or correction.undone:
        return match
    log = [each._replace(undone=True) if each is correction else each for each in match.corrections]
    match, before, after = revised(match, corrections=log), correction.before, correction.after
    if correction.what == "rules":
        changed = {key: value for key, value in before.items() if after.get(key) != value}
        return change_rules(match, match.table.with_rules({**match.table.rules, **changed}, stored=True))
    if correction.what == "starts":
        return change_starts(match, _reverted(before, after, [side.start for side in match.sides]))
    if correction.what == "hands_before":
        return change_hands_before(match, before)
    if not before or not after:
        return _set_hand(match, correction.hand_id, before)
    if not (row := match.row_of(correction.hand_id)):
        raise Conflict("That hand has been removed since. Undo its removal first.")
    entries = _reverted(before[0], after[0], row.hand.entries)
    marked = before[1] if entries == before[0] else _marked(match, row.number, entries, anyway=True)
    return _set_hand(match, row.hand.id, [entries, marked])


def _reverted(before: Sequence[Any], after: Sequence[Any], present: Sequence[Any]) -> list[Any]:
    """Side by side, keeping whatever the correction did not touch."""
    sides = list(zip(before, after, present, strict=True))
    if any(was != became and value not in (was, became) for was, became, value in sides):
        raise Conflict("That has been corrected again since. Undo the later correction first.")
    return [value if was == became else was for was, became, value in sides]


def rematch(match: Match) -> Match:
    """The same sides and rules. The deal carries on round the table."""
    sides = [side._replace(start=0) for side in match.sides]
    chairs = min(len(side.players) for side in sides) * len(sides)
    first_dealer = (match.first_dealer + len(match.hands)) % chairs
    return Match(match.table, sides, place=match.place, first_dealer=first_dealer)


def _still_playing(match: Match) -> None:
    if match.winner is not None:
        raise Conflict(f"The match is over, won by {match.names[match.winner]}. Correct a hand or start a rematch.")


def _still_at(row: Row, version: int | None) -> None:
    if version != row.hand.version:
        raise Conflict(f"Hand {row.number} is saved at version {row.hand.version}. Give that version to change it.")


def _room_for_a_hand(match: Match) -> None:
    if len(match.hands) >= limits.HANDS:
        raise Malformed(f"A match holds at most {limits.HANDS} hands. Start a new one from these totals.")


def _marked(match: Match, number: int, entries: Sequence[Entry], anyway: bool) -> bool:
    problems = impossibilities(entries, match.table, match.initial_melds(number))
    if problems and not anyway:
        raise Impossible(*problems)
    return bool(problems)


def _add_hand(match: Match, entries: Sequence[Entry], anyway: bool) -> Match:
    _still_playing(match)
    _room_for_a_hand(match)
    hand = Hand(match.next_hand_id, match.revision + 1, entries, _marked(match, match.next_number, entries, anyway))
    return revised(match, hands=[*match.hands, hand], next_hand_id=hand.id + 1, halves={}, one_side={}, set_aside=False)


def _set_hand(match: Match, hand_id: int, after: list[Any] | None) -> Match:
    """`after` is the hand's entries and its mark, or None to remove it."""
    row = match.row_of(hand_id)
    before = [list(row.hand.entries), row.hand.anyway] if row else None
    if before == after:
        return match
    hands = [hand for hand in match.hands if hand.id != hand_id]
    if after:
        if not row:
            _room_for_a_hand(match)
        # Ids rise in the order of play, so a hand that is put back finds its own place.
        hands = sorted([*hands, Hand(hand_id, match.revision + 1, *after)], key=lambda hand: hand.id)
    place = 1 + sum(hand.id < hand_id for hand in hands)
    return _logged(match, "hand", before, after, hand_id, place, hands=hands)


def _logged(
    match: Match, what: Any, before: Any, after: Any, hand_id: int = 0, number: int = 0, **changes: Any
) -> Match:
    correction = Correction(match.revision + 1, now(), what, before, after, hand_id, number)
    return revised(match, corrections=[*match.corrections, correction][-limits.CORRECTIONS :], **changes)
