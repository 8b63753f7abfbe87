"""What a sheet's figures are, and whether they bear out its own totals and winners."""

from collections import Counter
from itertools import accumulate, pairwise, zip_longest

from ...game.match.model import Match
from ...game.typed.text import person
from ...game.words import figure, listed, quoted
from ..headings import plain, without_side_word
from ..reading import Reading
from .dividing import Block
from .marks import Mark, side_key
from .tally import Tally

_WON = {"", "w", "x", "y", "1", "yes", "true", "won", "win", "winner", "winners"}  # a tick or a star has no letters
_LOST = {"l", "n", "0", "no", "false", "lost", "loss", "lose", "loser"}
_DRAWN = {"d", "draw", "drawn", "tie", "tied"}


def are_finals(blocks: list[Block], goal: int, reading: Reading) -> bool:
    """Whether each score is a whole game's. That is plain only if each reaches the target, beside a date or names."""
    tops: list[Mark] = []
    for block in blocks:
        by_side: dict[tuple[str, str], Block] = {}
        for mark in (each for each in block if each.kind == "hand" and each.score is not None):
            by_side.setdefault((mark.side, mark.player), []).append(mark)
        tops += (max(filter(None, deal), key=lambda mark: mark.score or 0) for deal in zip_longest(*by_side.values()))
    if reading.options.keys() & {"figures", "sums"} or not tops or not (layout := reading.layout):
        return reading.options.get("figures") == "finals"
    sizes, numbered = [mark.score or 0 for mark in tops], tops[0].hand is not None
    own = layout.of("date", "match", "winner") or [at for at in layout.of("side") if layout.columns[at].side]
    if min(sizes) >= goal and not numbered and (len(tops) == 1 or all(any(map(m.row.cell, own)) for m in tops)):
        reading.notes["finals"] = "Each score is taken as a game's final score, which sets no record for a hand."
        return True
    winners = len({mark.row for block in blocks for mark in block if mark.kind == "winner"})
    doubtful = max(sizes) >= goal or 2 * sum(sizes) >= goal * len(sizes) or 2 * winners > len(sizes)
    if 2 * sum(size >= goal for size in sizes) > len(sizes) if numbered else doubtful:
        top = tops[sizes.index(max(sizes))]
        reading.answer("figures", f"Is {figure(max(sizes))} a hand's score, a running total or a final score?", top.row)
    return False


def take_out_sums(sides: list[Tally], reading: Reading) -> None:
    """With no numbers down the side, only the arithmetic shows that a row is a total."""
    hands = 2
    while sides and hands < len(sides[0].figures):
        written, row = [side.figures[hands] for side in sides], sides[0].rows[hands]
        if any(written) and written == [side.start + sum(side.figures[:hands]) for side in sides]:
            question = f"{figure(written[0])} is the sum of the rows above. Is it a total?"
            if reading.answer("sums", question, row) != "hands":
                for side in sides:
                    del side.figures[hands], side.rows[hands], side.notes[hands]
                    side.totals = [(mark, above - (above > hands)) for mark, above in side.totals]
        hands += 1


def seems_running(sides: list[Tally], goal: int) -> Tally | None:
    """The side that shows it best, if the figures mostly rise to a size that a single hand seldom has."""
    count, best = len(sides[0].figures), max(sides, key=lambda side: side.figures[-1])
    ends = [(mark.score, side) for side in sides for mark, hands in side.totals if hands == count]
    if count < 2 or (ends and all(written == side.start + sum(side.figures) for written, side in ends)):
        return None
    steps = [after >= before for side in sides for before, after in pairwise(side.figures)]
    rising, last = sum(steps) / len(steps), best.figures[-1]
    ends_on_it = [written == side.figures[-1] for written, side in ends]
    large = (last >= goal and rising >= 0.5) or (rising >= 0.75 and last >= (0.3 if count > 2 else 0.5) * goal)
    of_hands = any(mark.of_its_hand for side in sides for mark, _ in side.totals)
    return best if not of_hands and (large or (ends and all(ends_on_it))) else None


def check_totals(side: Tally, reading: Reading) -> None:
    totals = list(accumulate(side.figures, initial=side.start))
    for mark, hands in side.totals:
        if mark.score != totals[hands] and not (mark.of_its_hand and mark.score == side.figures[hands - 1]):
            whose, written = mark.player or mark.name or "a side", figure(mark.score or 0)
            mismatch = f"The hands of {whose} add up to {figure(totals[hands])}, not {written}."
            if reading.answer("totals", mismatch, mark.row):
                reading.notes.setdefault("totals", f"{mark.row.where}: {mismatch}")


def check_winners(match: Match, block: Block, sides: list[Tally], reading: Reading) -> bool:
    """Whether the sheet says who won the match, and not only who won each hand. `match` is taken as finished."""
    hands = {row: hand.scores for side in sides for row, hand in zip(side.rows, match.sheet.rows, strict=False)}
    said = Counter[bool]()
    for mark in (each for each in block if each.kind == "winner"):
        allowed, scores = _winners(mark, match, sides), hands.get(mark.row, [])
        of_its_hand = len(match.hands) > 1 and any(scores[side or 0] == max(scores) for side in allowed if scores)
        said[of_its_hand] += len(allowed) == 1  # that a side lost does not say who won
        if match.winner not in allowed and not of_its_hand:
            totals = listed(f"{name} {figure(total)}" for name, total in zip(match.names, match.totals, strict=True))
            said_of = mark.words if mark.words != "won" else mark.name
            reading.answer("winners", f"{quoted(said_of)} does not agree with the scores: {totals}.", mark.row)
    return said[False] > 0 or 0 < said[True] < len(match.hands) / 2


def _winners(mark: Mark, match: Match, sides: list[Tally]) -> set[int | None]:
    """Who may have won, by what the cell says. None is a draw."""
    words = {side_key(mark.words), person(mark.words), without_side_word(mark.words)}
    names = (
        {side_key(name), without_side_word(name), side.key, *map(person, side.players)}
        for name, side in zip(match.names, sides, strict=True)
    )
    own: set[int | None] = {at for at, side in enumerate(sides) if mark.side in (side.key, *map(person, side.players))}
    word = plain(mark.words)
    if not mark.words.strip("-–—"):
        return {None, *range(len(sides))}
    if word in _DRAWN:
        return {None}
    if named := {at for at, each in enumerate(names) if each & words and not (own and word.isdigit())}:
        return {*named}
    return own if word in _WON else {None, *range(len(sides))} - own if word in _LOST else set()
