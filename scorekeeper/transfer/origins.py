"""A sheet's matches have no identity of their own, so they are known by what they say."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

from ..game.match.model import Match
from ..storage.copies import figures, same_day, who

ORIGIN = re.compile(r"[\w-]{1,64}", re.ASCII)


def origin_of(match: Match, seen: Counter[str]) -> str:
    """The same however the sheet is laid out or spelled. Matches that look alike in one file are numbered."""
    columns = zip(map(who, match.sides), *figures(match), strict=True)
    sides = sorted((players, start, scores) for players, start, *scores in columns)
    digest = hashlib.sha256(ascii([match.played_at[:10], sides]).encode()).hexdigest()[:24]
    seen[digest] += 1
    return f"{digest}-{seen[digest]}"


def in_order_of(here: Match, written: Match) -> Match:
    """With its sides in the order of the stored match, if they are the same people."""
    mine, theirs = ([who(side) for side in each.sides] for each in (here, written))
    if mine == theirs or sorted(mine) != sorted(theirs):
        return written
    order = [theirs.index(side) for side in mine]
    hands = [hand._replace(entries=[hand.entries[side] for side in order]) for hand in written.hands]
    return replace(written, sides=[written.sides[side] for side in order], hands=hands)


def lookalikes(written: Sequence[Match], stored: Iterable[Match], familiar: bool) -> dict[int, tuple[str, bool]]:
    """For each written match that a correction or more hands may have changed: a stored id, and whether that is sure.

    The sheet is `familiar` if another of its matches is stored just as it is written.
    """
    by_clue = defaultdict(list)
    for index, match in enumerate(written):
        for clue in _clues(replace(match)):  # a copy, so that thousands of replays are not kept
            by_clue[clue].append(index)
    pairs = [
        (*likeness, -index, here.id)
        for here in stored
        for index in {index for clue in _clues(here) for index in by_clue.get(clue, ())}
        if (likeness := _likeness(here, in_order_of(here, replace(written[index])), familiar))
    ]
    found: dict[int, tuple[str, bool]] = {}
    taken = set()
    for sure, _, index, match_id in sorted(pairs, reverse=True):
        if -index not in found and match_id not in taken:
            found[-index] = match_id, sure
            taken.add(match_id)
    return found


def _clues(match: Match) -> set[Hashable]:
    """Two copies share at least one: their totals, their first hands, or a figure along with the day or the people."""
    first = [each for line in figures(match) for each in sorted(line) if each][:4]
    anchors = match.played_at[:10], ascii(sorted(map(who, match.sides)))
    return {tuple(sorted(match.totals)), (None, *first), *((anchor, each) for anchor in anchors for each in first)}


def _likeness(here: Match, written: Match, familiar: bool) -> tuple[bool, int] | None:
    """Whether they are surely one match, and how many figures agree. At least half must."""
    lines = (figures(each) if here.hands and written.hands else [each.totals] for each in (here, written))
    mine, theirs = (Counter(each for line in own for each in enumerate(line) if each[1]) for own in lines)
    agree, compared = (mine & theirs).total(), min(mine.total(), theirs.total())
    if len(here.sides) != len(written.sides) or not agree or 2 * agree < compared:
        return None
    people = list(map(who, here.sides)) == list(map(who, written.sides))
    day = same_day(here.played_at, written.played_at)
    if people and day:
        return agree > 1 or (familiar and bool(written.played_at)), agree
    return (False, agree) if agree > 3 or (agree == compared > 1 and (people or day)) else None
