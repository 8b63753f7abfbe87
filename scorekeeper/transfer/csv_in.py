"""Reading our own CSV export again, perhaps after it has been sorted, edited and saved in a spreadsheet."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from ..game import limits
from ..game.checks.malformed import read_entry
from ..game.editions.tables import read_table
from ..game.entry import Entry
from ..game.match.model import Hand, Match, Side
from ..game.match.seats import read_sides
from ..game.problems import Malformed
from ..game.rules.table import Table
from ..game.scoring import hand_scores
from ..game.typed.fields import read_json, read_object
from ..game.typed.numbers import read_number
from ..game.words import figure, quoted
from .csv_out import DETAILS, HEADINGS, LABEL, PLAYERS, SET_ASIDE
from .dates import Dates
from .grid import GridRow
from .headings import edition_named, plain, role_of
from .origins import ORIGIN, origin_of
from .reading import Reading, at, stored_text

_HEADINGS = {plain(heading): heading for heading in HEADINGS}
_ITEMS = {heading: key for key, heading in DETAILS.items()}
_OF_THE_MATCH = ("Date", "Edition", "Place", "House rules", "Match note", "First dealer", "Hands before", "Finished")
_OF_THE_SIDE = ("Side", *PLAYERS, "Seats", "Starting total")
_ANY = 10**15  # for figures that are only compared
_FLAGS = dict.fromkeys(["yes", "true", "1", "x"], True) | dict.fromkeys(["no", "false", "0"], False)


class _Line(dict[str, str]):
    """A row's filled cells, by heading."""

    def __init__(self, row: GridRow, cells: Iterable[tuple[str, str]] = ()) -> None:
        super().__init__(each for each in cells if each[1])
        self.row, self.where = row, row.where

    def number(self, heading: str, least: int, most: int, blank: int | None = None) -> int:
        if blank is not None and heading not in self:
            return blank
        with at(f"{self.where}, {heading}"):
            return read_number(self.get(heading, ""), least, most)


def our_heading(rows: list[GridRow]) -> int | None:
    """Where the export's headings are, if this is one."""
    needed = {"Match", "Hand", "Score", "Side number", "Seats"}
    return next((index for index, row in enumerate(rows[:30]) if needed <= set(_headings(row))), None)


def _headings(row: GridRow) -> list[str]:
    return [_HEADINGS.get(plain(cell), "") for cell in row.cells]


def csv_matches(heading: GridRow, rows: list[GridRow], reading: Reading) -> Iterator[Match]:
    headings = _headings(heading)
    if twice := next((each for each in headings if each and headings.count(each) > 1), None):
        raise Malformed(f"{heading.where}: there are two columns headed {quoted(twice)}.")
    by_label = defaultdict(list)
    for row in rows:
        label = row.cell(headings.index("Match"))
        if role_of(label) == "total":
            reading.answer("unused", f"Nothing uses the row headed {quoted(label)}.", row)
        elif row.text != heading.text:
            by_label[label].append(row)
    if "" in by_label:
        raise Malformed(f"{by_label[''][0].where} names no match. Fill in its Match cell, or remove the row.")
    dates = Dates((row.cell(headings.index("Date")) for row in rows) if "Date" in headings else (), reading)
    seen = Counter[str]()
    for done, (label, own) in enumerate(by_label.items()):
        reading.share_done = done / len(by_label)
        if len(own) > limits.HANDS * limits.SIDES:
            raise Malformed(f"{own[-1].where}: a match holds at most {limits.HANDS} hands.")
        lines = [_Line(row, zip_longest(headings, row.cells, fillvalue="")) for row in own]
        if stray := next((line for line in lines if "" in line), None):
            reading.answer("unused", f"{quoted(stray[''])} is in a column that an export does not have.", stray.row)
        match = _match(lines, dates, reading)
        origin = label.removeprefix(LABEL).partition(".")[0]
        ours = label.startswith(LABEL) and ORIGIN.fullmatch(origin)
        yield replace(match, origin=origin if ours else origin_of(match, seen))


def _agreed(lines: Sequence[_Line], headings: Sequence[str]) -> _Line:
    """What these rows have in common. It may be written on any of them."""
    agreed = _Line(lines[0].row)
    for line in lines:
        for heading in headings:
            if (cell := line.get(heading)) and agreed.setdefault(heading, cell) != cell:
                earlier = f"an earlier row of the match has {quoted(agreed[heading])}"
                raise Malformed(f"{line.where}: {heading} is {quoted(cell)}, but {earlier}. Make them the same.")
    return agreed


def _match(lines: list[_Line], dates: Dates, reading: Reading) -> Match:
    facts = _agreed(lines, _OF_THE_MATCH)
    by_side, by_hand = defaultdict(list), defaultdict[int, dict[int, _Line]](dict)
    for line in lines:
        by_side[side := line.number("Side number", 1, limits.SIDES)].append(line)
        if "Hand" in line or "Score" in line:
            number = line.number("Hand", 1, limits.HANDS)
            if by_hand[number].setdefault(side, line) is not line:
                raise Malformed(f"{line.where}: side {side} has hand {number} twice.")
    sides = [_agreed(by_side[side], _OF_THE_SIDE) for side in sorted(by_side)]
    seats = [side.number("Seats", 1, len(PLAYERS)) for side in sides]
    given = [_side(side, size) for side, size in zip(sides, seats, strict=True)]
    edition = facts.get("Edition") or reading.options.get("edition")
    with at(facts.where):
        table = _table(edition, sum(seats), len(sides), facts.get("House rules", "{}"))
        match = Match(table, read_sides(given, table, stored=True))
        place, note = stored_text(facts.get("Place"), limits.NAME), stored_text(facts.get("Match note"), limits.NOTE)
    played = []
    for expected, (number, hand) in enumerate(sorted(by_hand.items()), 1):
        if number != expected or len(hand) != len(sides):
            where = next(iter(hand.values())).where
            raise Malformed(f"{where}: hand {expected} of this match needs a row for each of its {len(sides)} sides.")
        played.append([hand[side] for side in sorted(hand)])
    match = replace(
        match,
        sides=_as_typed(match),
        hands=[_hand(number, hand, table, reading) for number, hand in enumerate(played, 1)],
        played_at=dates.read(facts["Date"], facts.row) if "Date" in facts else "",
        place=place,
        note=note,
        first_dealer=facts.number("First dealer", 1, sum(seats), blank=1) - 1,
        hands_before=facts.number("Hands before", 0, limits.HANDS, blank=0),
        set_aside=lines[0].get("Result") == SET_ASIDE,
        finished=_FLAGS.get(facts.get("Finished", "").lower(), False),
        next_hand_id=len(played) + 1,
        revision=len(played),
    )
    if "edited" not in {*reading.questions, *reading.options}:  # an edited score leaves the totals stale
        _check_totals(match, played, reading)
    return match


def _side(side: _Line, seats: int) -> dict[str, Any]:
    players = [side.get(heading, "") for heading in PLAYERS]
    players[seats:] = filter(None, players[seats:])
    return {"name": side.get("Side"), "players": players, "start": side.get("Starting total")}


def _as_typed(match: Match) -> list[Side]:
    """A side that was only called "Side 1" goes back to having no name."""
    unnamed = replace(match, sides=[side._replace(name="") for side in match.sides])
    pairs = zip(match.sides, unnamed.names, strict=True)
    return [side._replace(name="") if side.name == name else side for side, name in pairs]


@lru_cache(maxsize=32)
def _table(edition: str | None, players: int, sides: int, house_rules: str) -> Table:
    key = edition and edition_named(edition)
    rules = read_table(key, players, sides).standard | read_object(read_json(house_rules))
    return read_table(key, players, sides, rules, stored=True)


def _entry(line: _Line, table: Table) -> Entry:
    fields: dict[str, Any] = {_ITEMS[heading]: cell for heading, cell in line.items() if heading in _ITEMS}
    for key, cell in list(fields.items()):
        item, word = table.item_by_key.get(key), cell.lower()
        # Another edition's column may be filled with zeros, and a count of one may be a yes.
        if item is None or item.input in ("flag", "one_side") or (item.input == "count" and word.isalpha()):
            fields[key] = _FLAGS.get(word, cell)
        elif item.choices:
            fields[key] = word
    with at(line.where):
        return read_entry(fields | {"extras": line.get("Extras") and read_json(line["Extras"])}, table, stored=True)


def _hand(number: int, lines: list[_Line], table: Table, reading: Reading) -> Hand:
    entries = [_entry(line, table) for line in lines]
    # Twice, because a score that replaces one partner's details changes what the other's come to.
    for _ in range(2):
        edited = False
        for side, (line, score) in enumerate(zip(lines, hand_scores(entries, table), strict=True)):
            written = line.number("Score", -_ANY, _ANY, blank=score)
            if written != score and _score_stands(line, entries[side], written, score, reading):
                kept = {item.key: entries[side].get(item.key) for item in table.item_by_key.values() if not item.score}
                with at(line.where):
                    entries[side], edited = read_entry(kept | {"total": written}, table), True
        if not edited:
            break
    return Hand(number, number, entries, any(_FLAGS.get(line.get("Scored anyway", "").lower()) for line in lines))


def _score_stands(line: _Line, entry: Entry, written: int, score: int, reading: Reading) -> bool:
    question = f"{line.where}: the score is {figure(written)}, but the details beside it come to {figure(score)}."
    return not entry or reading.answer("edited", f"{question} Which is right?") == "scores"


def _check_totals(match: Match, played: list[list[_Line]], reading: Reading) -> None:
    for row, lines in zip(match.sheet.rows, played, strict=True):
        for total, line in zip(row.totals, lines, strict=True):
            if (written := line.number("Running total", -_ANY, _ANY, blank=total)) != total:
                reading.answer("totals", f"{line.where}: the hands add up to {figure(total)}, not {figure(written)}.")
