"""Laying out the chart of running totals.

Places are percentages of the plot, from its top left, so that the plot stretches and its text does not.
"""

from math import ceil
from typing import NamedTuple

from ...game.match.model import Match
from ...game.match.story import counted_rows
from ...game.words import figure

_LABEL_HEIGHT = 8  # closer than this, two labels would overlap
_HAND_LABELS = 8
_MARKED_HANDS = 16


class Level(NamedTuple):
    """A line across the plot."""

    y: float
    kind: str  # "target", "meld" or "grid"
    total: str  # both labels are empty where there is no room for them
    meaning: str
    on_the_right: bool = False  # where the meaning is written


class Series(NamedTuple):
    name: str
    totals: list[int]  # from the start
    points: list[tuple[float, float]]
    marked: list[tuple[float, float]]


class Chart(NamedTuple):
    levels: list[Level]
    hands: list[tuple[float, int]]
    series: list[Series]
    melds: str  # the initial melds, in words


def chart_of(match: Match) -> Chart | None:
    rows = counted_rows(match)
    if not rows:
        return None
    history = [rows[0].before, *(row.totals for row in rows)]
    low = min(0, *map(min, history))
    high = max(match.table.target or 0, low + 100, *map(max, history))
    xs = [round(100 * number / len(rows), 2) for number in range(len(history))]
    series = []
    for name, totals in zip(match.names, zip(*history, strict=True), strict=True):
        points = [(x, _y(total, low, high)) for x, total in zip(xs, totals, strict=True)]
        series.append(Series(name, list(totals), points, points[1:] if len(rows) <= _MARKED_HANDS else points[-1:]))
    labelled = range(len(rows), 0, -ceil(len(rows) / _HAND_LABELS))
    hands = [(xs[number], match.hands_before + number) for number in reversed(labelled)]
    levels = [
        level._replace(on_the_right=_in_the_way(level, series, 70, 100) < _in_the_way(level, series, 0, 30))
        for level in _levels(match, low, high)
    ]
    return Chart(levels, hands, series, _melds(match))


def _in_the_way(level: Level, series: list[Series], left: int, right: int) -> int:
    """How many sides' lines pass through a label written just above this stretch of the level."""
    crossing = 0
    for each in series:
        last = len(each.points) - 1
        ys = [y for _, y in each.points[last * left // 100 : ceil(last * right / 100) + 1]]
        crossing += min(ys) < level.y and max(ys) > level.y - _LABEL_HEIGHT
    return crossing


def _y(total: int, low: int, high: int) -> float:
    return round(100 * (high - total) / (high - low), 2)


def _steps(match: Match) -> list[tuple[int, int]]:
    """The totals at which the initial meld rises. There are none where it goes by the hand."""
    return [(total, meld) for total, meld in match.table.rules.get("initial_melds", ()) if total is not None]


def _levels(match: Match, low: int, high: int) -> list[Level]:
    """The target has first claim to a label, then the initial melds, then round numbers."""
    target = match.table.target
    lines = [(target, "target", "Target")] if target else []
    lines += [(total, "meld", f"Meld {meld}") for total, meld in _steps(match) if low <= total <= high]
    step = next(each for power in range(12) for base in (1, 2, 5) if (each := base * 10**power) * 5 >= high - low)
    round_numbers = [0] if len(lines) > 1 else range(ceil(low / step) * step, high + 1, step)
    lines += [(total, "grid", "") for total in round_numbers]
    levels: list[Level] = []
    for total, kind, meaning in lines:
        y = _y(total, low, high)
        if all(abs(y - level.y) >= _LABEL_HEIGHT for level in levels if level.total):
            levels.append(Level(y, kind, figure(total), meaning))
        elif kind != "grid":
            levels.append(Level(y, kind, "", ""))
    return levels


def _melds(match: Match) -> str:
    if by_hand := match.table.rules.get("initial_melds_by_hand"):
        return f"The initial meld goes by the hand: {', '.join(map(str, by_hand))}."
    steps = ", ".join(f"{meld} from {figure(total)}" for total, meld in _steps(match))
    return f"The initial meld is {steps or match.table.initial_meld(0)}."
