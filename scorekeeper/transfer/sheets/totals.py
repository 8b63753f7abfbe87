"""Totals on a sheet: telling them from hands, and checking that they add up."""

from itertools import accumulate, pairwise

from ...game.match.model import Match
from ...game.rules.table import Table
from ...game.words import figure
from ..reading import Reading
from .tally import Tally


def take_out_sums(sides: list[Tally], reading: Reading) -> None:
    """With no numbers down the side, only the arithmetic shows that a row is a total."""
    hands = 2
    while sides and hands < len(sides[0].figures):
        written = [side.figures[hands] for side in sides]
        if any(written) and written == [(side.start or 0) + sum(side.figures[:hands]) for side in sides]:
            question = (
                f"{sides[0].rows[hands].where}: {figure(written[0])} is the sum of the rows above. Is it a total?"
            )
            if reading.answer("sums", question) != "hands":
                for side in sides:
                    del side.figures[hands], side.rows[hands], side.notes[hands]
        hands += 1


def seems_running(sides: list[Tally], table: Table) -> str:
    """The question to put, if the figures mostly rise to a size that a single hand seldom has."""
    count, best = len(sides[0].figures), max(sides, key=lambda side: side.figures[-1])
    ends = [(written, side) for side in sides for _, written, hands in side.checks if hands == count]
    if count < 2 or any(side.hand_totals for side in sides):
        return ""
    if ends and all(written == (side.start or 0) + sum(side.figures) for written, side in ends):
        return ""
    steps = [after >= before for side in sides for before, after in pairwise(side.figures)]
    rising, last, target = sum(steps) / len(steps), best.figures[-1], table.target or 15000
    if (
        (ends and all(written == side.figures[-1] for written, side in ends))
        or (last >= target and rising >= 0.5)
        or (rising >= 0.75 and last >= (0.3 if count > 2 else 0.5) * target)
    ):
        figures = " → ".join(map(figure, best.figures[-4:]))
        return f"{best.rows[-1].where}: {figures} looks like a running total. Is it, or is each a hand's score?"
    return ""


def check_totals(match: Match, sides: list[Tally], reading: Reading) -> None:
    for index, side in enumerate(sides):
        scores = [row.scores[index] for row in match.sheet.rows]
        totals = list(accumulate(scores, initial=side.start or 0))
        # In a hand's own row, a total may also be the sum of that row.
        for row, written, hands in side.checks + [each for each in side.hand_totals if each[1] != scores[each[2] - 1]]:
            if written != (total := totals[hands]):
                mismatch = (
                    f"{row.where}: the hands of {match.names[index]} add up to {figure(total)}, not {figure(written)}."
                )
                if reading.answer("totals", mismatch):
                    reading.notes.setdefault("totals", mismatch)
