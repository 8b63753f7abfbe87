"""Matches from the sheets that people already keep. Each hand comes in as a bare total."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from ...game import limits
from ...game.checks.malformed import read_entry
from ...game.editions import DEFAULT, EDITIONS
from ...game.editions.tables import read_table
from ...game.match.model import Hand, Match
from ...game.match.seats import read_sides
from ...game.rules.edition import Edition
from ...game.rules.table import Table
from ...game.typed.dates import read_stored_date
from ...game.typed.numbers import read_number
from ...game.typed.text import read_text
from ...game.words import figure, listed, quoted
from ..grid import GridRow
from ..headings import edition_named, is_nobody
from ..origins import origin_of
from ..reading import Reading, at
from .checking import are_finals, check_totals, check_winners, find_sums, seems_running
from .dividing import Block, into_blocks, into_matches, scores_in, sums_in
from .layout import read_layout
from .marks import MarkReader
from .roles import UNKNOWN, Layout
from .rows import label_of
from .tally import Tally, leave_out, partnerships, tallies

_LAST_HAND = "last"
# While the first question is open, the others may come only of a wrong guess at it.
_WAITS_FOR = {
    "figures": ("target", "totals", "ended", "winners", "breaks"),
    "sums": ("figures", "breaks"),
    "target": ("winners",),
    "breaks": ("ended", "target"),
}
_WITH_NO_TARGET = 12_000  # about what a match of so many hands comes to


def sheet_matches(rows: list[GridRow], reading: Reading) -> Iterator[Match]:
    layout = read_layout(rows, reading)
    try:
        yield from _matches(layout, reading)
    finally:
        _ask_about_the_rest(layout, reading)


def _matches(layout: Layout, reading: Reading) -> Iterator[Match]:
    blocks = into_blocks(MarkReader(layout, reading).marks(), reading)
    if not any(mark.score is not None for block in blocks for mark in scores_in(block)):
        raise reading.fault("There are no hands from here down.", layout.rows[layout.top + 1])
    if are_finals(blocks, _goal(blocks[0], reading), reading):
        layout.row_roles = ["final" if role == "hand" else role for role in layout.row_roles]
        for mark in (mark for block in blocks for mark in scores_in(block)):
            mark.kind = "final"
    blocks = into_matches(blocks, partial(_is_won, reading), reading)
    _doubt_the_headings(layout, blocks, reading)
    dated, seen, running = any(block[-1].facts.date for block in blocks), Counter[str](), []
    for done, block in enumerate(blocks, 1):
        reading.share_done, blocks[done - 1] = done / len(blocks), []  # its memory goes to the match that it becomes
        if reading.options.get("figures") != "running" and not layout.of("total", "across"):
            find_sums(block, layout, reading)
        if not (each := tallies(block, reading)):
            leave_out(block, reading)
            continue
        if label_of(scores_in(block)[0].words) != "part" and seems_running(each):
            running.append(max(each, key=lambda tally: tally.figures[-1]))
        for tally in each:
            check_totals(tally, reading)
        _one_of_each(block, layout, reading)
        sides = partnerships(each, reading)
        match = _played(_seated(block, sides, layout, reading), block, sides, reading)
        match = replace(match, played_at=_day(block, dated, reading))
        match = _ended(match, block, sides, done == len(blocks), reading)
        yield replace(match, origin=origin_of(match, seen))
    if 2 * len(running) >= len(blocks):  # in a long history, a few matches rise hand after hand by chance
        figures = " → ".join(map(figure, running[0].figures[-4:]))
        reading.answer("figures", f"{figures} looks like a running total. Is it?", running[0].rows[-1])


def _ask_about_the_rest(layout: Layout, reading: Reading) -> None:
    """The cells that nothing used or checked. That question comes first, as others may only follow from it."""
    others, reading.questions = reading.questions, {}
    cells = [(row, at) for row in layout.rows for at in sorted(reading.unused.get(row.number, ()))]
    unknown = set(layout.of(UNKNOWN))
    in_unknown = [(row, at) for row, at in cells if at in unknown and row.number > layout.heading_row]
    if cells and "unused" not in reading.options:
        (row, column), rows = (in_unknown or cells)[0], len(reading.unused)
        things = listed(quoted(row.cell(at)) for at in sorted(reading.unused[row.number])[:6])
        said = [f"Nothing uses {things}.", f"At least {rows:,} rows have such cells." * (rows > 1)]
        if in_unknown:
            things = listed(quoted(layout.title(at)) for at in sorted({at for _, at in in_unknown}))
            said = [f"Nothing uses {things}, with cells such as {quoted(row.cell(column))}."]
        if row.cell(column).isdigit() and (column in layout.of("note") or not layout.headings[column]):
            said.append("If a number has a comma in it, take the comma out or put the number in quotation marks.")
        option = "columns" if in_unknown else "unused"
        reading.questions[option] = reading.fault(" ".join(filter(None, said)), row, option).problems[0]
    hidden = {option for first, options in _WAITS_FOR.items() if first in others for option in options}
    reading.questions |= {key: each for key, each in others.items() if key not in {*hidden, *reading.questions}}


def _doubt_the_headings(layout: Layout, blocks: list[Block], reading: Reading) -> None:
    row = layout.rows[max(layout.top, 0)]
    for title in map(layout.title, layout.of("score")):
        if re.search("running|cumul", title, re.IGNORECASE):
            reading.answer("figures", f"Are the figures under {quoted(title)} running totals?", row)
    # Some tables call a hand a game.
    tables = {(block[0].facts.date, *sorted(m.who for m in block if m.score is not None)) for block in blocks}
    lone = all(len(scores_in(block)) == len(sums_in(block)) and block[0].kind == "hand" for block in blocks)
    if len(blocks) > 1 == len(tables) and lone and layout.of("match") and not layout.of("hand"):
        title = quoted(layout.title(layout.of("match")[0]))
        reading.answer("columns", f"Each {title} has one score a side. Is that a match, or a hand?", row)


def _edition(block: Block, reading: Reading) -> Edition:
    with at(block[0].row.where, "columns"):
        named = block[0].facts.edition and edition_named(block[0].facts.edition)
    return EDITIONS[named or reading.options.get("edition", DEFAULT.key)]


def _target(block: Block, reading: Reading) -> int | None:
    """What the sheet or the user says that it is."""
    own = block[0].facts.target
    if (given := own or reading.options.get("target", _LAST_HAND)).lower() == _LAST_HAND:
        return None
    with at(*((block[0].row.where, "columns") if own else ("Target", "target"))):
        return read_number(given, 1, limits.TOTAL)


def _goal(block: Block, reading: Reading) -> int:
    standard = _edition(block, reading).standard
    return _target(block, reading) or (_WITH_NO_TARGET if standard["hands"] else int(standard["target"]))


def _is_won(reading: Reading, block: Block) -> bool:
    sums, scores = sums_in(block), scores_in(block)
    if (hands := _edition(block, reading).standard["hands"]) and not _target(block, reading):
        return bool(len(scores) >= hands * len(sums))
    running = reading.options.get("figures") == "running"
    totals = [mark.score or 0 for mark in scores[-len(sums) :]] if running else list(sums.values())
    return max(totals) >= _goal(block, reading) and totals.count(max(totals)) < len(totals)


@lru_cache(maxsize=32)
def _table(edition: str, players: int, sides: int, target: int | None = None, hands: int | None = None) -> Table:
    return read_table(edition, players, sides, {"target": target} if target else {"hands": hands} if hands else {})


def _seated(block: Block, sides: list[Tally], layout: Layout, reading: Reading) -> Match:
    edition, row = _edition(block, reading), block[0].row
    single = all(len(side.players) < 2 and side.name and not is_nobody(side.name) for side in sides)
    alone = reading.options.get("names", "players" if single and (layout.sides != [0] or len(sides) > 2) else "")
    players = [side.players or ([side.name] if alone == "players" and side.name else []) for side in sides]
    players = [[] if alone == "sides" and len(each) == 1 else each for each in players]
    sizes, names = sorted(map(len, players)), listed(quoted(side.name or " & ".join(side.players)) for side in sides)
    fitting = [
        each for each in edition.seatings if each.sides == len(sides) and all(map(int.__le__, sizes, each.sizes))
    ]
    if len(sides) < 2:
        raise reading.fault(f"The match that begins here has only one side, {names}.", row)
    if not fitting:
        why = f"{edition.name} is not played with these {len(sides)} sides: {names}."
        option = "partners" if len(sides) > 3 and max(sizes) < 2 else "edition"
        raise reading.fault(f"{why} Choose another edition, or say who are partners.", row, option)
    if single and len(sides) > 2 and layout.sides != [0] and not reading.options.keys() & {"columns", "partners"}:
        reading.answer("names", f"Do {names} all play? If one is something else, leave its column out.", row)
    seating = next((each for each in fitting if each.players == sum(sizes)), fitting[0])
    table = _table(edition.key, seating.players, seating.sides, _target(block, reading))
    given = [
        {"name": side.name, "players": each, "start": side.start} for side, each in zip(sides, players, strict=True)
    ]
    with at(row.where, "rows"):
        return Match(table, read_sides(given, table), place=read_text(block[0].facts.place, limits.NAME))


def _played(match: Match, block: Block, sides: list[Tally], reading: Reading) -> Match:
    final, first = scores_in(block)[0].kind == "final", min(mark.hand or 1 for mark in scores_in(block))
    asides = (words for mark in block for words in (mark.facts.title, mark.note * (final or mark.kind != "hand")))
    with at(block[0].row.where, "rows"):
        match = replace(match, note=read_text(" ".join(dict.fromkeys(asides)), limits.NOTE))
    if final and len(sides[0].figures) > 1:
        raise reading.fault("A game has one final score a side. Give each game a row.", sides[0].rows[1], "figures")
    if final:
        starts = [
            side._replace(start=side.start + own.figures[0]) for side, own in zip(match.sides, sides, strict=True)
        ]
        return replace(match, sides=starts, finished=True)
    hands = []
    for place in range(len(sides[0].figures)):
        with at(sides[0].rows[place].where, "rows"):
            typed = ({"total": side.figures[place], "note": side.notes[place] or None} for side in sides)
            hands.append(Hand(place + 1, place + 1, [read_entry(each, match.table) for each in typed]))
    before = min(first - 1, limits.HANDS) if any(side.start for side in sides) else 0
    return replace(match, hands=hands, hands_before=before, next_hand_id=len(hands) + 1, revision=len(hands))


def _one_of_each(block: Block, layout: Layout, reading: Reading) -> None:
    """A match has one place, edition and target. A second is not used."""
    for mark in (each for each in block if each.facts is not block[0].facts):
        differ = {kind for kind, own in mark.facts._asdict().items() if own != getattr(block[0].facts, kind)}
        reading.leave(mark.row, layout.of(*differ - {"match", "date"}))


def _day(block: Block, others_have_one: bool, reading: Reading) -> str:
    if day := next((mark.facts.date for mark in block if mark.facts.date), ""):
        return day
    if "date" in reading.options:
        with at("Date", "date"):
            return read_stored_date(reading.options["date"])
    if others_have_one:
        title = block[0].facts.title
        why = f"{quoted(title)} is not a date." if title else "This match has no date."
        reading.answer("date", f"{why} When was it played?", block[0].row)
    reading.notes["undated"] = "A match with no date on the sheet is filed under today."
    return ""


def _ended(match: Match, block: Block, sides: list[Tally], last: bool, reading: Reading) -> Match:
    match = _with_every_hand(match, block, sides, reading)
    said_who_won = check_winners(match if match.is_over else replace(match, finished=True), block, sides, reading)
    if match.is_over:
        return match
    ended = reading.options.get("ended")
    if said_who_won or ended == "all" or (ended == "earlier" and not last):
        return replace(match, finished=True)
    short = f"The game stops at {figure(max(match.totals))}, and it is played {match.table.goal}."
    if not match.table.target:
        short = f"The game stops after hand {len(match.hands)} of {match.table.rules['hands']}."
    if not last or any(mark.kind == "total" and not mark.of_its_hand for mark in block[-len(sides) :]):
        reading.answer("ended", f"{short} Did it end there?", sides[0].rows[-1])
    if "ended" not in {*reading.options, *reading.questions}:
        reading.notes["ended"] = f"{short} It comes in unfinished, unless you say otherwise below."
    return match


def _with_every_hand(match: Match, block: Block, sides: list[Tally], reading: Reading) -> Match:
    """A match that goes on after it was won had another target, or else the extra hands do not count."""
    counting, table = sum(row.counted for row in match.sheet.rows), match.table
    if match.winner is None or counting == len(match.hands):
        return match
    lead = f"{match.names[match.winner]} had won with {figure(match.totals[match.winner])} after hand {counting}"
    goes_on, row = f"The match goes on, though {lead}, playing {table.goal}.", sides[0].rows[counting]
    if _target(block, reading):
        reading.notes.setdefault("uncounted", f"{row.where}: {goes_on} Its later hands are kept, and not counted.")
    elif reading.answer("target", f"{goes_on} What was the target?", row):
        with at(row.where, "target"):
            hands = match.hands_before + len(match.hands)
            return replace(match, table=_table(table.edition.key, table.seating.players, len(sides), hands=hands))
    return match
