"""The players' table, kept between visits. Newer matches are added to it, and any other change starts it again."""

from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple

from flask import current_app

from ...game.stats.players import PlayersTable, Results
from ...game.stats.rating import Ratings
from ...storage import history
from ...storage.history import Filter
from ..plumbing import heavy
from ..plumbing.access import db

_TABLES_KEPT = 16


class Figures(NamedTuple):
    results: dict[str, Results]  # of everyone who has finished a match
    ratings: dict[str, int | None]
    partnerships: list[tuple[tuple[str, str], Results]]


@dataclass
class _Running:
    """Only whoever has the group's turn may use it."""

    count: int = 0
    mark: int = hash(())  # of the matches counted, in their order
    standings: PlayersTable = field(default_factory=PlayersTable)
    ratings: Ratings = field(default_factory=Ratings)

    def lead_to(self, finished: tuple[history.Finished, ...]) -> bool:
        return self.mark == hash(finished[: self.count])

    def catch_up(self, finished: tuple[history.Finished, ...]) -> None:
        for each in heavy.paced(finished[self.count :]):
            for match in history.with_seq(db(), each.seq):
                self.standings.add(match)
                self.ratings.add(match)
        self.count, self.mark = len(finished), hash(finished)

    def figures(self) -> Figures:
        """Copies, because a page may still be drawn from them when the next match is added."""
        results = {key: copy(each) for key, each in self.standings.players.items()}
        partnerships = [(pair, copy(each)) for pair, each in self.standings.partnerships()]
        return Figures(results, {key: self.ratings.of(key) for key in results}, partnerships)


class _Kept(NamedTuple):
    version: int
    figures: Figures
    sums: _Running


def figures(group_id: int, days: Filter) -> Figures:
    """Of the filter's days, whatever else it asks."""
    days = Filter(days.zone, first_day=days.first_day, last_day=days.last_day)
    tables: dict[tuple[int, Filter], _Kept] = current_app.extensions.setdefault("figures", {})
    if (kept := tables.get((group_id, days))) and kept.version == history.results_version(db(), group_id):
        return kept.figures
    with heavy.turn(group_id):
        # Taken out, so that work which is stopped half done is never built on.
        kept = _up_to_date(tables.pop((group_id, days), None), group_id, days)
        for oldest in list(tables)[:-_TABLES_KEPT]:
            tables.pop(oldest, None)
        tables[group_id, days] = kept
        return kept.figures


def _up_to_date(kept: _Kept | None, group_id: int, days: Filter) -> _Kept:
    version = history.results_version(db(), group_id)  # first: a change during the work then shows next time
    if kept and kept.version == version:  # whoever had the turn before asked for the same
        return kept
    finished = tuple(history.finished_in_order(db(), group_id, days))
    sums = kept.sums if kept and kept.sums.lead_to(finished) else _Running()
    sums.catch_up(finished)
    undisturbed = version == history.results_version(db(), group_id)
    return _Kept(version, sums.figures(), sums if undisturbed else _Running())
