"""What a sheet's figures are, and whether they bear out its own totals and winners."""

from bisect import bisect_left
from collections import Counter, defaultdict
from itertools import accumulate, pairwise, zip_longest

from ...game.match.model import Match
from ...game.typed.text import person
from ...game.words import figure, listed, quoted
from ..headings import plain, role_of, without_side_word
from ..reading import Reading
from .dividing import Block
from .marks import Mark, side_key
from .roles import Layout
from .tally import Tally

_WON = {"", "w", "x", "y", "1", "yes", "true", "won", "win", "winner", "winners"}  # a tick or a star has no letters
_LOST = {"l", "n", "0", "no", "false", "lost", "loss", "lose", "loser"}
_DRAWN = {"d", "draw", "drawn", "tie", "tied"}


def _deals(block: Block) -> list[Block]:
    """Each side's first score, then each side's second, and so on."""
    by_side = defaultdict(list)
    for mark in (each for each in block if each.kind == "hand"):
        by_side[mark.who].append(mark)
    deals = ([mark for mark in deal if mark and mark.score is not None] for deal in zip_longest(*by_side.values()))
    return list(filter(None, deals))


def are_finals(blocks: list[Block], goal: int, reading: Reading) -> bool:
    """Whether each score is a whole game's. Plainly so if each reaches the target and has its own date or winner."""
    tops = [max(deal, key=lambda mark: mark.score or 0) for block in blocks for deal in _deals(block)]
    if reading.options.keys() & {"figures", "sums"} or not tops:
        return reading.options.get("figures") == "finals"
    sizes, numbered = [mark.score or 0 for mark in tops], tops[0].hand is not None
    winners = len({mark.row for block in blocks for mark in block if mark.kind == "winner"})
    if min(sizes) >= goal and not numbered and len(tops) in (len(blocks), winners):
        reading.notes["finals"] = "Each score is taken as a game's final score, which sets no record for a hand."
        return True
    doubtful = max(sizes) >= goal or 2 * sum(sizes) >= goal * len(sizes) or 2 * winners > len(sizes)
    if 2 * sum(size >= goal for size in sizes) > len(sizes) if numbered else doubtful:
        top = tops[sizes.index(max(sizes))]
        reading.answer("figures", f"Is {figure(max(sizes))} a hand's score, a running total or a final score?", top.row)
    return False


def find_sums(block: Block, layout: Layout, reading: Reading) -> None:
    """In a row with no number, only arithmetic shows a total. One side's will do: another may be misadded."""
    sums = Counter({mark.who: mark.score or 0 for mark in block if mark.kind == "start"})
    for above, deal in enumerate(_deals(block)):
        may_be = above > 1 and (not deal[0].words or role_of(deal[0].words) == "score")
        same = next((mark for mark in deal if may_be and mark.score == sums[mark.who] != 0), None)
        question = f"{figure(sums[same.who])} is the sum of the rows above. Is it a total?" if same else ""
        if same and same.row.number not in layout.chosen_rows and reading.answer("sums", question, same.row) != "hands":
            for mark in deal:
                mark.kind = layout.row_roles[bisect_left(layout.rows, mark.row)] = "total"
        else:
            sums.update({mark.who: mark.score or 0 for mark in deal})


def seems_running(sides: list[Tally]) -> bool:
    """Hands fall about as much as they rise, and totals do not. A written total that adds up settles it."""
    steps = [after - before for side in sides for before, after in pairwise(side.figures)]
    added_up = any(
        hands > 1 and mark.score == side.start + sum(side.figures[:hands]) != side.figures[hands - 1]
        for side in sides
        for mark, hands in side.totals
    )
    return not added_up and sum(step for step in steps if step > 0) > -2 * sum(step for step in steps if step < 0)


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
