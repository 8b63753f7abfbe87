"""The line-by-line sum of a hand. All scoring goes through here."""

from collections.abc import Sequence

from .entry import Entry, added
from .rules.item import Line
from .rules.table import Table


def as_played(entries: Sequence[Entry], table: Table) -> list[Entry]:
    """Each side's entry with whatever it shares with a partner in this hand added in."""
    played = list(entries)
    personal = None
    for team in table.edition.teams(entries):
        if len(team) > 1:
            personal = personal or {item.key for item in table.item.values() if item.personal}
            shared = added({key: entries[side][key] for key in entries[side] if key not in personal} for side in team)
            for side in team:
                whole = shared | {key: value for key, value in entries[side].items() if key in personal}
                played[side] = {key: whole[key] for key in table.item if key in whole}
    return played


def hand_lines(entries: Sequence[Entry], table: Table) -> list[list[Line]]:
    return [
        [Line(why, 0)]
        if "total" not in entry and (why := table.edition.scores_nothing(side, entries, table))
        else _side_lines(entry, table)
        for side, entry in enumerate(as_played(entries, table))
    ]


def _side_lines(entry: Entry, table: Table) -> list[Line]:
    lines = []
    for key in entry:
        item = table.item.get(key)
        if item and item.score:
            label, points, _ = item.score(item, entry, table)
            line = Line(label, points, key)
            if item.alone:
                return [line]
            lines.append(line)
    return lines


def hand_scores(entries: Sequence[Entry], table: Table) -> list[int]:
    return [sum(line.points for line in lines) for lines in hand_lines(entries, table)]
