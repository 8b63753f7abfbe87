"""A question that holds a figure or names a thing gets the answer for that figure or that thing."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from ..cards import BLACK_THREE, CANASTA, NATURAL_RANKS, RED_THREE, SHORTEST_MELD, WILD_RANKS, rank_name
from ..rules.item import Make
from ..rules.table import Table, table_of
from ..words import counted, figure, listed
from . import prices
from .opening import bands
from .ruling import Ruling, ruling_on
from .search.hearing import ANY_THREE, Heard

_MOST_TOTALS = 3
_LEAST_TOTAL = 200  # a smaller figure is what the player holds, or thinks that they need
_ONLY_WILD = {("wild", "canasta"), ("all", "wild"), ("only", "wild"), ("7", "wild")}
_GROUPS_OF_CARDS = {"face": ("K", "Q", "J"), "wild": WILD_RANKS}


def in_particular(ruling: Ruling, heard: Heard, table: Table) -> Ruling:
    """The general verdict then opens the reason."""
    if ruling.question.particular == "seating":
        return _for_other_seatings(ruling, heard, table)
    sentences = _PARTICULAR[ruling.question.particular](heard, table) if ruling.question.particular else ()
    verdict = " ".join(dict.fromkeys(sentences)) or ruling.verdict
    reason = ruling.reason if ruling.verdict in verdict else f"{ruling.verdict} {ruling.reason}"
    return ruling._replace(verdict=verdict, reason=reason)


def _for_other_seatings(ruling: Ruling, heard: Heard, table: Table) -> Ruling:
    seatings = [seating for seating in table.edition.seatings if seating.players == heard.players]
    if not seatings or table.seating in seatings:
        return ruling
    others = [ruling_on(ruling.question.key, table_of(table.edition, each, table.house_rules)) for each in seatings]
    if len({other.verdict for other in others}) == 1:
        verdict, whom = others[0].verdict, f"{heard.players} players"
        return others[0]._replace(verdict=verdict if whom in verdict else f"For {whom}: {verdict}")
    verdicts = (f"For {seating.label}: {other.verdict}" for seating, other in zip(seatings, others, strict=True))
    return others[0]._replace(verdict=" ".join(verdicts))


def _minimum(heard: Heard, table: Table) -> Iterator[str]:
    if table.opens_by_hand:
        # Beside a score, "last hand" is the one just played.
        number = table.rules["hands"] if "last" in heard.terms and not heard.figures else heard.hand_number
        said = [f"In hand {number}, a side needs {table.initial_meld(0, number)} to open."] if number else []
    else:
        minimums = {band.minimum for band in bands(table)}
        totals = [each for each in heard.figures if not 0 < each < _LEAST_TOTAL and each not in minimums]
        said = [_needed_on(total, table) for total in totals[:_MOST_TOTALS]]
        if heard.hand_number == 1 and not totals:
            said = [f"In the first hand, a side needs {table.initial_meld(0)} to open."]
    yield from said
    cards = {rank: count for rank, count in heard.cards.items() if rank in (*NATURAL_RANKS, *WILD_RANKS)}
    if sum(cards.values()) >= SHORTEST_MELD and "wild" not in heard.unranked:
        points = sum(count * table.pack.values[rank] for rank, count in cards.items())
        named = listed(_so_many(count, rank) for rank, count in cards.items())
        yield f"{named.capitalize()} come to {figure(points)} points."
        if not said:
            yield table.initial_melds_in_words


def _needed_on(total: int, table: Table) -> str:
    return f"On {figure(total)}, a side needs {figure(table.initial_meld(total))} to open."


def _so_many(count: int, rank: str) -> str:
    """In words, since "3 5s" is hard to read."""
    words = ("no", "one", "two", "three", "four", "five", "six", "seven")
    return f"{words[count] if count < len(words) else count} {rank_name(rank)}{'s' * (count != 1)}"


def _cards(heard: Heard, table: Table) -> Iterator[str]:
    ranks = [*heard.cards, *(rank for word in heard.unranked for rank in _GROUPS_OF_CARDS[word])]
    if not {RED_THREE, ANY_THREE} & {*ranks}:
        for rank in ranks:
            yield f"Each {rank_name(rank)} is worth {counted(table.pack.values[rank], 'point')}."


def _canastas(heard: Heard, table: Table) -> Iterator[str]:
    terms, kinds = set(heard.terms), prices.canasta_kinds(table)
    ranks = heard.cards.keys() & {*NATURAL_RANKS}
    seven_wild = sum(heard.cards[rank] for rank in WILD_RANKS) == CANASTA
    if seven_wild:
        kinds = [kind for kind in kinds if all(kind.takes.get(rank, 0) <= heard.cards[rank] for rank in WILD_RANKS)]
    all_wild = seven_wild or (not ranks and not _ONLY_WILD.isdisjoint(pairwise(heard.terms)))
    of_the_rank = [kind for kind in kinds if ranks & kind.takes.keys()]
    any_rank = bool(ranks - {rank for kind in of_the_rank for rank in kind.takes})
    any_wild, has_wild_kind = "wild" in terms, any(kind.made_of is Make.WILD for kind in kinds)
    named = {
        Make.NATURAL: any_rank or ("natural" in terms and not of_the_rank),
        Make.MIXED: any_rank or "mixed" in terms or (any_wild and not all_wild),
        Make.WILD: "bolivia" in terms or all_wild or (any_wild and not ranks and has_wild_kind),
        Make.SEQUENCE: bool(terms & {"samba", "run"}),
    }
    plain = [kind for kind in kinds if not kind.takes.keys() & {*NATURAL_RANKS} and named.get(kind.made_of or Make.OWN)]
    for make, sentence in ((Make.WILD, "Wild cards alone make no {}."), (Make.SEQUENCE, "A run makes no {}.")):
        if named[make] and all(kind.made_of is not make for kind in kinds):
            yield sentence.format(table.edition.canasta_word)
    if of_the_rank or plain:
        yield f"A side scores {prices.in_words([*of_the_rank, *plain], table)}."


def _threes(heard: Heard, table: Table) -> Iterator[str]:
    for rank, count in heard.cards.items():
        item = table.item_by_key.get({RED_THREE: "red_threes", BLACK_THREE: "black_threes"}.get(rank, ""))
        if item in table.items_in_use and item and 1 < count <= item.at_most(table):
            worth = prices.for_so_many(item, count, table).points
            yield f"{_so_many(count, rank).capitalize()} laid down are worth {figure(worth)}."
            if table.rules.get("red_threes_need") != "nothing":
                yield ruling_on("red_three_minus", table).verdict


_PARTICULAR: dict[str, Callable[[Heard, Table], Iterator[str]]] = {
    "minimum": _minimum,
    "cards": _cards,
    "canastas": _canastas,
    "threes": _threes,
}
