"""Matches from the sheets that people already keep. Each hand comes in as a bare total."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from ...game import limits
from ...game.checks.malformed import read_entry
from ...game.editions import DEFAULT, EDITIONS
from ...game.editions.tables import read_table
from ...game.match.model import Hand, Match, now
from ...game.match.seats import read_sides
from ...game.problems import Malformed, Problem
from ...game.rules.edition import Edition
from ...game.rules.table import Table
from ...game.typed.numbers import read_number
from ...game.typed.text import read_text
from ...game.words import counted, figure, listed, quoted
from ..dates import read_stored_date
from ..grid import Row
from ..origins import Origins
from ..reading import Reading, at, placed
from ..vocabulary import edition_named, is_nobody
from .columns import Layout
from .layout import read_layout
from .marks import Block, MarkReader
from .tally import Tally, into_matches, tallies
from .totals import check_totals, seems_running, take_out_sums

_LAST_HAND = "last"


def sheet_matches(rows: list[Row], reading: Reading) -> Iterator[Match]:
    layout = read_layout(rows, reading)
    with at("Date", "date"):
        chosen_day = read_stored_date(reading.options["date"]) if "date" in reading.options else ""
    blocks = into_matches(MarkReader(layout, reading).blocks(), lambda block: _finished(block, reading), reading)
    if not blocks:
        raise Malformed(f"{layout.rows[0].where} and below hold no hands.")
    _doubt_the_headings(layout, blocks, reading)
    origins = Origins()
    seem_running = []
    for done, block in enumerate(blocks):
        reading.share_done = done / len(blocks)
        sides = tallies(block, reading)
        if block.hands[0].hand is None and not layout.columns("total") and reading.options.get("figures") != "running":
            take_out_sums(sides, reading)
        match = _seated(block, sides, reading, named_by_heading=not layout.columns("side"))
        day = block.facts["date"] or chosen_day
        if not day:
            reading.notes["undated"] = "A match with no date on the sheet is filed under today."
        match = _played(replace(match, played_at=day or now()), sides, reading)
        if question := seems_running(sides, match.table):
            seem_running.append(question)
        check_totals(match, sides, reading)
        yield replace(_ended(match, sides, block, reading), origin=origins.of(match, day[:10]))
    # In a long history, a few matches rise hand after hand by chance.
    if 2 * len(seem_running) >= len(blocks):
        reading.answer("figures", seem_running[0])
    if "figures" in reading.questions:
        for option in ("target", "totals"):  # which may only come of adding them up
            reading.questions.pop(option, None)


def _doubt_the_headings(layout: Layout, blocks: list[Block], reading: Reading) -> None:
    where = layout.rows[0].where
    for title in map(layout.title, layout.columns("score")):
        if re.search("running|cumul", title, re.IGNORECASE):
            reading.answer("figures", f"{where}: are the figures under {quoted(title)} running totals?")
    # Some tables call a hand a game.
    if len(blocks) > 1 and layout.columns("match") and not layout.columns("hand"):
        lone_hands = {
            (block.facts["date"], *sorted(mark.side for mark in block.hands if mark.score is not None))
            for block in blocks
        }
        sides = next(iter(lone_hands))[1:]
        if len(lone_hands) == 1 and len(set(sides)) == len(sides) and not _finished(blocks[0], reading):
            title = quoted(layout.title(layout.columns("match")[0]))
            reading.answer("columns", f"{where}: each {title} has one score a side. Is that a match, or a hand?")


def _edition(block: Block, reading: Reading) -> Edition:
    with at(block.marks[0].row.where):
        named = block.facts["edition"] and edition_named(block.facts["edition"])
    return EDITIONS[named or reading.options.get("edition", DEFAULT.key)]


def _target(block: Block, reading: Reading) -> int | None:
    """What the sheet or the user says that it is."""
    own = block.facts["target"]
    if (given := own or reading.options.get("target", _LAST_HAND)).lower() == _LAST_HAND:
        return None
    with at(block.marks[0].row.where if own else "Target", None if own else "target"):
        return read_number(given, 1, limits.TOTAL)


def _finished(block: Block, reading: Reading) -> bool:
    totals, hands = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    running = reading.options.get("figures") == "running"
    for mark in block.hands:
        side = mark.side, mark.player
        totals[side] = (mark.score or 0) + (0 if running else totals[side])
        hands[side] += 1
    standard = _edition(block, reading).standard
    target = _target(block, reading) or standard["target"]
    return bool(max(totals.values()) >= target if target else max(hands.values()) >= standard["hands"])


@lru_cache(maxsize=32)
def _table(edition: str, players: int, sides: int, target: int | None = None, hands: int | None = None) -> Table:
    return read_table(edition, players, sides, {"target": target} if target else {"hands": hands} if hands else {})


def _seated(block: Block, sides: list[Tally], reading: Reading, named_by_heading: bool) -> Match:
    edition, where = _edition(block, reading), block.marks[0].row.where
    names = listed(quoted(side.name or listed(side.players)) for side in sides)
    single = all(len(side.players) < 2 and side.name and not is_nobody(side.name) for side in sides)
    alone = reading.options.get("names", "players" if single and (named_by_heading or len(sides) > 2) else "")
    players = [side.players or ([side.name] if alone == "players" and side.name else []) for side in sides]
    if alone == "sides":
        players = [each if len(each) > 1 else [] for each in players]
    sizes = sorted(map(len, players))
    seatings = [
        each
        for each in edition.seatings
        if each.sides == len(sides) and all(size <= seats for size, seats in zip(sizes, each.sizes, strict=True))
    ]
    if len(sides) < 2:
        raise Malformed(f"{where}: the match that begins here has only one side, {names}.")
    if not seatings:
        option = "partners" if len(sides) > 3 else "edition"
        why = f"{where}: {edition.name} is not played with these {len(sides)} sides: {names}."
        raise Malformed(Problem(f"{why} Choose another edition, or say who are partners.", option))
    seating = next((each for each in seatings if each.players == sum(sizes)), seatings[0])
    table = _table(edition.key, seating.players, seating.sides, _target(block, reading))
    given = [
        {"name": side.name, "players": each, "start": side.start} for side, each in zip(sides, players, strict=True)
    ]
    resumed = any(side.start for side in sides)
    with at(where):
        return Match(
            table,
            read_sides(given, table),
            place=read_text(block.facts["place"], limits.NAME),
            hands_before=min(min(mark.hand or 1 for mark in block.hands) - 1, limits.HANDS) if resumed else 0,
        )


def _played(match: Match, sides: list[Tally], reading: Reading) -> Match:
    columns = []
    for side in sides:
        scores = side.figures
        if reading.options.get("figures") == "running":
            scores = [after - before for before, after in pairwise([side.start or 0, *scores])]
        entries = []
        for row, score, note in zip(side.rows, scores, side.notes, strict=False):
            try:
                entries.append(read_entry({"total": score, "note": note or None}, match.table))
            except Malformed as refusal:
                raise placed(refusal, f"{row.where}, {figure(score)}") from None
        columns.append(entries)
    hands = [Hand(number, number, entries) for number, entries in enumerate(zip(*columns, strict=True), 1)]
    return replace(match, hands=hands, next_hand_id=len(hands) + 1, revision=len(hands))


def _ended(match: Match, sides: list[Tally], block: Block, reading: Reading) -> Match:
    """A match that goes on after it was won had another target, or else the extra hands do not count."""
    counting = sum(row.counted for row in match.sheet.rows)
    table, seating = match.table, match.table.seating
    if match.winner is None or counting == len(match.hands):
        return match
    lead = f"{match.names[match.winner]} had won with {figure(match.totals[match.winner])} after hand {counting}"
    goes_on = f"{sides[0].rows[counting].where}: the match goes on, though {lead}, playing {table.goal}."
    if _target(block, reading):
        later = counted(len(match.hands) - counting, "later hand")
        reading.notes.setdefault("uncounted", f"{goes_on} Its {later} will be kept, and not counted.")
    elif reading.answer("target", f"{goes_on} What was the target?"):
        with at(sides[0].rows[-1].where):
            hands = match.hands_before + len(match.hands)
            return replace(match, table=_table(table.edition.key, seating.players, seating.sides, hands=hands))
    return match
