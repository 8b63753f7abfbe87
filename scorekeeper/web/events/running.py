"""Running an event, for the pages and the API alike."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from flask import abort

from ...game import limits
from ...game.events import changes
from ...game.events.model import Event, Round
from ...game.events.seating import Seats, next_round
from ...game.match import changes as match_changes
from ...game.match.model import Match, Side
from ...game.problems import Conflict, Malformed
from ...storage import event_tables, events, matches
from ...storage.database import transaction
from ..plumbing import heavy
from ..plumbing.access import db, in_api, is_member, look_again, my_group, turn_to

MOVED_ON = "That was done already, or the event has changed since. This is how it stands now."
_DRAWS_TRIED = 6  # for one that differs from the last; late in a small event there may be none


def my_event(event_id: str) -> Event:
    if in_api():
        my_group()
    event = events.with_id(db(), event_id)
    return event if event and is_member(event.group_id) else abort(404)


@contextmanager
def changing(event_id: str) -> Iterator[Event]:
    """The event as it stands, with the write lock held until the block ends."""
    with transaction(db()):
        look_again()
        event = my_event(event_id)
        turn_to(event.group_id)
        yield event


def add(event: Event) -> None:
    if len(events.ids(db(), event.group_id)) >= limits.EVENTS:
        raise Malformed(f"A group keeps at most {limits.EVENTS:,} events. Delete an old one; its matches will stay.")
    events.save(db(), event)


def matches_in(event: Event, each: Round) -> dict[int, Match]:
    """By table."""
    tables = each.tables(event_tables.results(db(), event))
    return {number: match for number, listed in tables if (match := matches.with_id(db(), listed.id))}


def has_begun(match: Match) -> bool:
    return bool(match.hands or match.halves or match.is_over or any(match.totals))


def seats_now(event: Event) -> Seats:
    """Of the latest round. A table whose match was deleted has no sides."""
    latest, results = event.rounds[-1], event_tables.results(db(), event)
    at = {number: listed.summary["sides"] for number, listed in latest.tables(results)}
    tables = [[tuple(side["players"]) for side in at.get(number, ())] for number in range(1, len(latest.matches) + 1)]
    return Seats(tables, latest.resting(results))


def draw(event: Event, again: bool = False) -> None:
    """The next round, or the latest once more. The search holds no lock, so the event is checked again after it."""
    earlier = changes.revised(event, rounds=event.rounds[:-1]) if again else event
    version, results = event_tables.version(db(), event), event_tables.results(db(), event)
    last = _who_meets(seats_now(event)) if again else None
    with heavy.turn(event.group_id):
        for _ in heavy.paced(range(_DRAWS_TRIED)):
            if _who_meets(seats := next_round(earlier, results, Random())) != last:
                break
    with changing(event.id) as present:
        if event_tables.version(db(), present) != version:
            raise Conflict(MOVED_ON)
        before = _unplayed(present) if again else {}
        rounds = [*earlier.rounds, _seated(present, seats, before)]
        events.save(db(), changes.revised(present, rounds=rounds))


def _who_meets(seats: Seats) -> set[frozenset[frozenset[str]]]:
    return {frozenset(map(frozenset, sides)) for sides in seats.tables}


def _unplayed(event: Event) -> dict[int, Match]:
    at = matches_in(event, event.rounds[-1])
    _refuse_if_begun(at)
    return at


def _refuse_if_begun(at: dict[int, Match]) -> None:
    if number := next((number for number, match in at.items() if has_begun(match)), None):
        raise Conflict(f"Table {number} has a score already, so its seats stay as they are.")


def _seated(event: Event, seats: Seats, before: dict[int, Match]) -> Round:
    """A table keeps its match if it can, so that a phone which has it open only sees the names change."""
    drawn = []
    for number, names in enumerate(seats.tables, 1):
        table, sides = event.table_for(len(names)), [Side(players=each) for each in names]
        if number in before and before[number].table.as_json == table.as_json:
            drawn.append(_reseated(before.pop(number), sides))
        else:
            drawn.append(Match(table, sides, place=event.name, group_id=event.group_id))
    for match in before.values():
        matches.erase(db(), match)
    matches.save(db(), *drawn)
    return Round(tuple(match.origin for match in drawn), seats.sitting_out)


def _reseated(match: Match, sides: list[Side]) -> Match:
    return match_changes.revised(match, "names", sides=sides, corrections=(), set_aside=False)


def reseat(event: Event, seats: Seats) -> None:
    """After a swap, which may leave other tables playing."""
    latest, before = event.rounds[-1], seats_now(event).tables
    moved = {n: match for n, match in matches_in(event, latest).items() if before[n - 1] != seats.tables[n - 1]}
    _refuse_if_begun(moved)
    for number, match in moved.items():
        matches.save(db(), _reseated(match, [Side(players=names) for names in seats.tables[number - 1]]))
    rounds = [*event.rounds[:-1], latest._replace(sitting_out=seats.sitting_out)]
    events.save(db(), changes.revised(event, rounds=rounds))


def take_back(event: Event) -> None:
    """The latest round, before anyone has played in it."""
    for match in _unplayed(event).values():
        matches.erase(db(), match)
    events.save(db(), changes.revised(event, rounds=event.rounds[:-1]))


def end_round(event: Event) -> None:
    """A table with no score is set aside, not recorded as a 0–0 draw. Its score can still be entered."""
    for listed in event.still_playing(event_tables.results(db(), event)):
        if match := matches.with_id(db(), listed.id):
            scored = match.hands or any(match.totals)
            ended = match_changes.finish(match) if scored else match_changes.revised(match, "set_aside", set_aside=True)
            matches.save(db(), ended)
