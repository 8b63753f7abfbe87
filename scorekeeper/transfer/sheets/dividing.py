"""Where one match on a sheet ends and the next begins."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import attrgetter

from ...game import limits
from ..reading import Reading
from .marks import Mark

Block = list[Mark]  # rows that belong together: one match, or part of one
_AFTER_A_WIN = "The scores go on after a win. Is that a new match?"
_MOST_MARKS = limits.HANDS * limits.SIDES * 4  # a start, a score, a total and a winner


def scores_in(block: Block) -> list[Mark]:
    return [mark for mark in block if mark.kind in ("hand", "final")]


def sums_in(block: Block) -> Counter[tuple[str, str]]:
    sums = Counter[tuple[str, str]]()
    for mark in scores_in(block):
        sums[mark.who] += mark.score or 0
    return sums


def into_blocks(marks: Iterable[Mark], reading: Reading) -> list[Block]:
    """By the label of the match and its date, and then by whatever interrupts the scores."""
    blocks: dict[tuple[str, str, int], Block] = defaultdict(list)
    key, section, count, opponents = ("", "", 0), 0, 0, [("", "")]
    for row, same_row in groupby(_parts_added(marks), attrgetter("row")):
        first, *_ = own = list(same_row)
        if any(mark.kind not in ("total", "winner") for mark in own):
            before, opponents = opponents, sorted({mark.who for mark in own if mark.side})
            pause = first.after in ("total", "gap") and (first.hand is None or own[-1].hand != first.hand)
            other_people = len(opponents) > 1 and opponents != before
            section += pause or other_people or first.after in ("heading", "game", "winner")
            key = first.facts.match, first.facts.date[:10], section
        its_own = first.facts.match, first.facts.date[:10], section
        blocks[its_own if its_own in blocks else key] += own
        if (count := count + len(own)) > limits.IMPORT_ROWS:
            raise reading.fault(f"A file holds at most {limits.IMPORT_ROWS:,} scores. Import it in parts.", row, "")
    return list(blocks.values())


def _parts_added(marks: Iterable[Mark]) -> Iterator[Mark]:
    """Rows such as Base and Count make one hand, until a total, another number or the same label again."""
    unfinished: dict[tuple[str, str], tuple[Mark, set[str]]] = {}
    for mark in marks:
        if mark.after not in ("", "gap"):
            unfinished.clear()
        hand, labels = unfinished.pop(mark.who, (None, set()))
        mark.of_its_hand |= bool(labels) and mark.kind == "total"
        if mark.kind == "hand" and mark.hand is not None:  # a Penalty row under it has the same number
            unfinished[mark.who] = mark, set()
        if mark.kind not in ("part", "minus"):
            yield mark
            continue
        if hand and (hand.hand, hand.facts) == (mark.hand, mark.facts) and not labels & {mark.words} - {""}:
            hand.score = mark.score if hand.score is None else hand.score + (mark.score or 0)
            hand.note = f"{hand.note} {mark.note}".strip()
        else:
            hand, labels, mark.kind = mark, set(), "hand"
            yield mark
        unfinished[mark.who] = hand, labels | {mark.words}


def into_matches(blocks: list[Block], won: Callable[[Block], bool], reading: Reading) -> list[Block]:
    matches: list[Block] = []
    latest: dict[str, Block] = {}
    parts = (part for whole in reading.paced(blocks) for part in _restarts(whole, reading))
    for block in (run for part in reading.paced(parts) for run in _runs(part, won, reading)):
        earlier = latest.get(block[0].facts.match)
        if earlier and _carries_on(earlier, block, won, reading):
            earlier += block
        else:
            matches.append(earlier := block)
            latest[block[0].facts.match] = block
        if len(earlier) > _MOST_MARKS:
            raise reading.fault(f"A match holds at most {limits.HANDS} hands.", earlier[_MOST_MARKS].row)
    return matches


def _restarts(block: Block, reading: Reading) -> Iterator[Block]:
    """A final score is a match to itself, and so is each run of hands that are numbered afresh."""
    first, second, *_ = scores_in(block) + block * 2
    hand_by_hand = first.hand == second.hand and first.kind == "hand"  # and not all of one side's, then the next's
    many_sides = not first.facts.match and sum(mark.hand == first.hand for mark in scores_in(block)) > 3
    part: Block = []
    seen: set[tuple[str, str, int | None]] = set()
    last, kept = first, 0
    for row, same_row in groupby(block, attrgetter("row")):
        own = list(same_row)
        if scores := scores_in(own):
            mark, final = scores[0], scores[0].kind == "final"
            these = {(*each.who, None if final else each.hand) for each in scores}
            at_the_start = final or (mark.hand is not None and mark.hand <= (first.hand or 0))
            again = these & seen or (hand_by_hand and not first.facts.match and last.hand != mark.hand)
            if at_the_start and not again and many_sides and not hand_by_hand and len({each[0] for each in seen}) == 2:
                again = reading.answer("breaks", "A third side begins here. Is that a new match?", row) != "same"
            if seen and (mark.kind != last.kind or (at_the_start and again)):
                yield part[:kept]
                part, seen = part[kept:], set()
            seen |= these
            last = mark
        part += own
        kept = kept if all(each.kind == "start" for each in own) else len(part)  # a start goes with what follows
    yield part


def _runs(block: Block, won: Callable[[Block], bool], reading: Reading) -> Iterator[Block]:
    """With no numbers down the side, a game may follow straight on from the last one's winning hand."""
    scores, sides, begun = scores_in(block), len(sums_in(block)), 0
    told = "sums" in reading.options or reading.options.get("target") == "last"
    if len(scores) > sides and scores[0].hand is None and not told and won(block):
        places = {id(mark): at for at, mark in enumerate(block)}
        for mark in reading.paced(scores[sides::sides]):
            run = block[begun : (at := places[id(mark)])]
            if len(run) > _MOST_MARKS // limits.SIDES:
                break
            if won(run):
                if reading.answer("breaks", _AFTER_A_WIN, mark.row) != "match":
                    break
                yield run
                begun, mark.after = at, "game"
    yield block[begun:]


def _carries_on(earlier: Block, block: Block, won: Callable[[Block], bool], reading: Reading) -> bool:
    before, hands, after = scores_in(earlier), scores_in(block), block[0].after
    if not before or not hands or len(sums_in(earlier)) < 2:
        return True
    other_people = sums_in(block).keys() - sums_in(earlier).keys()
    if other_people or after in ("game", "winner") or "final" in (before[0].kind, hands[0].kind):
        return False
    if hands[0].hand is not None:
        return not {mark.hand for mark in hands} & {mark.hand for mark in before}
    if (by_totals := _totals_carry_on(earlier, block)) is not None:
        return by_totals
    if block[0].facts.date[:10] != before[-1].facts.date[:10] or after == "heading":
        if won(earlier):
            return False
        doubt = f"The date changes to {block[0].facts.date[:10]} before anyone has won. Is that a new match?"
        doubt = "The headings come again before anyone has won. Is that a new match?" if after == "heading" else doubt
    elif won(earlier):
        doubt = _AFTER_A_WIN
    elif after == "gap" and len(hands) > len(sums_in(block)):
        doubt = "The scores go on after an empty row. Is that a new match?"
    else:
        return True
    return reading.answer("breaks", doubt, hands[0].row) == "same"


def _totals_carry_on(earlier: Block, block: Block) -> bool | None:
    """Whether the block's first total counts the earlier hands too. None where that does not show."""
    if total := next((mark for mark in block if mark.kind == "total" and mark.score), None):
        above, side = block[: block.index(total)], total.who
        if (carried := sums_in(earlier)[side]) and total.score == sums_in(above)[side] + carried:
            return True
        if total.score == sums_in(above)[side] and len(scores_in(above)) > len(sums_in(above)):
            return False
    return None
