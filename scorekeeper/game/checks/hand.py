"""Stops the hands that no legal play gives, and never one that it does."""

from collections.abc import Iterator, Sequence

from ..entry import CANASTAS, Entry, canasta_count, canastas, points
from ..problems import Problem
from ..rules.table import Table
from ..scoring import as_played
from ..words import counted, figure, listed
from .approximate import cheapest
from .melds import melds_fault, net_fault
from .pack import beyond_the_pack


def impossibilities(entries: Sequence[Entry], table: Table, minimums: Sequence[int]) -> list[Problem]:
    """`minimums` are the initial melds that the sides needed in this hand."""
    counting = [what_counts(entry, table) for entry in entries]
    problems = [
        *_not_played_tonight(counting, table),
        *beyond_the_pack(counting, table),
        *_only_one_side(counting, table),
        *table.edition.impossible(counting, table),
    ]
    played = as_played(counting, table)
    for team in table.edition.teams(counting):
        side, entry = team[0], played[team[0]]
        if "out" in entry and (lacking := _lacking_to_go_out(entry, table)):
            problems.append(Problem(f"Going out needs {lacking}.", "out", side))
        # Cards already refused need no second reason.
        refused = any(
            problem.side in team and (problem.field or "").startswith(("melded", CANASTAS)) for problem in problems
        )
        if refused:
            continue
        if "net_cards" in entry:
            faults = [(net_fault(entry, table), "net_cards")]
        else:
            short = _short_of(min(minimums[each] for each in team), entry, table)
            faults = [(melds_fault(entry, table), "melded"), (short, "melded"), *_not_counted(entry, table)]
        problems += (Problem(fault, field, side) for fault, field in faults if fault)
    return problems


def what_counts(entry: Entry, table: Table) -> Entry:
    """Beside a special hand or a bare total, nothing else scores. What never scores, such as a note, stays."""
    given = [item for item in table.item.values() if item.key in entry]
    if not any(item.alone for item in given):
        return entry
    return {item.key: entry[item.key] for item in given if item.alone or not item.score}


def _not_played_tonight(entries: Sequence[Entry], table: Table) -> Iterator[Problem]:
    for side, entry in enumerate(entries):
        for key, item in table.item.items():
            if key not in entry:
                continue
            # What a penalty is for can still happen when it costs nothing. A bonus that is off cannot be claimed.
            if item.is_bonus and item not in table.items:
                yield Problem(f"Tonight's rules have no {item.noun or item.label.lower()}.", key, side)
            elif item.alone and item.choices and not item.offered(entry[key], table):
                yield Problem(f"{item.choices[entry[key]]} is not played tonight.", key, side)
            elif item.most and entry[key] > item.most(table):
                yield Problem(f"A side can have at most {item.named(item.most(table))}.", key, side)


def _not_counted(entry: Entry, table: Table) -> Iterator[tuple[str, str]]:
    """Cards that draw a penalty are still counted among those melded or in hand."""
    for field in ("melded", "in_hand"):
        if claimed := [item for item in table.item.values() if item.among == field and item.key in entry]:
            least = cheapest(table, tuple(canastas(entry).items())) if field == "melded" else 0
            for item in claimed:
                least += entry[item.key] * sum(table.pack.least_worth(card) * n for card, n in item.takes.items())
            if (given := points(entry.get(field, 0))) < least:
                why, cards = listed(item.named(entry[item.key]) for item in claimed), table.item[field].noun
                yield f"With {why}, {cards.lower()} come to at least {figure(least)}, not {figure(given)}.", field


def _only_one_side(entries: Sequence[Entry], table: Table) -> Iterator[Problem]:
    ending = [(key, side) for side, entry in enumerate(entries) for key in ("out", "special_hand") if key in entry]
    if len(ending) > 1:
        yield Problem("Only one side can go out in a hand.", *ending[-1])
    for item in table.items:
        if item.input == "one_side" and sum(item.key in entry for entry in entries) > 1:
            yield Problem(f"{item.label}: only one player can be.", item.key)


def needed_to_go_out(table: Table) -> str:
    """In words: "2 canastas, including 1 sequence"."""
    in_all = table.rules.get("canastas_to_go_out")
    by_kind = listed(
        item.named(count)
        for kind, item in table.canasta_kinds.items()
        if (count := table.rules.get(f"{kind}_to_go_out"))
    )
    return ", including ".join(filter(None, [in_all and counted(in_all, table.edition.canasta_word), by_kind]))


def _lacking_to_go_out(entry: Entry, table: Table) -> str:
    made = canastas(entry)
    made["natural"] = made.get("natural", 0) + made.get("sevens", 0)  # a book of 7s is a clean one
    enough = canasta_count(entry) >= table.rules.get("canastas_to_go_out", 0) and all(
        made.get(kind, 0) >= table.rules.get(f"{kind}_to_go_out", 0) for kind in table.canasta_kinds
    )
    return "" if enough else needed_to_go_out(table)


def _short_of(minimum: int, entry: Entry, table: Table) -> str:
    melded, rules = points(entry.get("melded", 0)), table.rules
    # Where going out concealed earns nothing the pad does not ask, so any going out may have been.
    concealed = entry.get("out") == "concealed" or ("out" in entry and "concealed" not in rules)
    if not 0 < melded < minimum or (concealed and not rules.get("concealed_needs_meld")):
        return ""
    if rules.get("canasta_opens") and canastas(entry).keys() - {"mixed"}:
        return ""
    return f"This side needed {minimum} for its initial meld, and {melded} is less."
