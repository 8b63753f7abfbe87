"""What is possible on a pad but nearly always a slip, so the table is asked before it is saved."""

from collections.abc import Iterator

from ..checks.slips import entered_twice
from ..problems import Impossible, Problem
from ..scoring import as_played, hand_scores
from .halves import Parts, asked_once, entries_of, is_blank, side_part
from .model import Match


class Doubtful(Impossible):
    """Saved anyway, the hand is not marked."""


class Repeated(Doubtful):
    """It looks like the last hand, entered a second time."""


def left_out_or_doubled(match: Match, parts: Parts) -> Iterator[Problem]:
    table = match.table
    entries = entries_of(parts, table)
    for side, entry in enumerate(as_played(entries, table)):
        if is_blank(entry, table) and not table.edition.scores_nothing(side, entries, table):
            yield Problem("Nothing has been entered for this side.", side=side)
    if any("total" not in entry for entry in entries):
        yield from (
            Problem("Say who played alone, if anyone did.", key) for key in asked_once(table) if parts[key] is None
        )
    yield from entered_twice(entries, table)


def repeated(match: Match, parts: Parts) -> Iterator[Problem]:
    """Whether all that a pad adds to the halves already sent scores what the last hand did."""
    sides = [side for side in range(len(match.sides)) if parts[side_part(side)] and side not in match.halves]
    if match.hands and sides:
        last, scores = match.sheet.rows[-1], hand_scores(entries_of(parts, match.table), match.table)
        if all(scores[side] == last.scores[side] for side in sides):
            number = match.hands_before + last.number
            yield Problem(f"This scores just the same as hand {number}, which is saved already.")
