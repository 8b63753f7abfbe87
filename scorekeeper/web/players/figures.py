"""The players' table, kept until a finished match changes. Working it out reads the whole history."""

from typing import NamedTuple

from flask import current_app

from ...game.stats.players import Results, Standings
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


def figures(group_id: int, days: Filter) -> Figures:
    """Of the filter's days, whatever else it asks."""
    days = Filter(days.zone, first_day=days.first_day, last_day=days.last_day)
    kept: dict[tuple[int, Filter], tuple[int, Figures]] = current_app.extensions.setdefault("figures", {})

    def if_current() -> Figures | None:
        version, found = kept.get((group_id, days), (None, None))
        return found if version == history.results_version(db(), group_id) else None

    if found := if_current():
        return found
    with heavy.turn(group_id):
        if found := if_current():  # whoever had the turn before may have asked for the same
            return found
        version = history.results_version(db(), group_id)  # first: a change during the work then shows next time
        found = _worked_out(group_id, days)
        for oldest in list(kept)[:-_TABLES_KEPT]:
            kept.pop(oldest, None)
        kept[group_id, days] = version, found
        return found


def _worked_out(group_id: int, days: Filter) -> Figures:
    standings, ratings = Standings(), Ratings()
    for match in heavy.paced(history.oldest_first(db(), group_id, days)):
        standings.add(match)
        ratings.add(match)
    results = dict(standings.players)
    return Figures(results, {key: ratings.of(key) for key in results}, standings.partnerships())
