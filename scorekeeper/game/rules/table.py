"""A table: the edition, the seating and the house rules in force. Every figure comes from one of these."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from ..cards import CANASTA, Pack
from ..entry import CANASTAS
from ..problems import Findings, Problem
from ..typed.fields import read_object
from ..words import counted, figure, quoted
from .edition import Edition, Seating, each_for_itself
from .item import Item
from .kinds import Rule, nth


@dataclass(frozen=True, eq=False)
class Table:
    edition: Edition
    seating: Seating
    rules: Mapping[str, Any]  # all of them, standard or not

    @cached_property
    def standard(self) -> dict[str, Any]:
        return {**self.edition.standard, **self.seating.standard}

    @cached_property
    def house_rules(self) -> dict[str, Any]:
        """Only what differs from standard."""
        return {rule.key: self.rules[rule.key] for rule in self.settable if self.differs(rule.key)}

    def differs(self, key: str) -> bool:
        return self.rules.get(key) != self.standard.get(key)

    @cached_property
    def settable(self) -> list[Rule]:
        """Those that mean something with this seating, the main ones first."""
        keys = dict.fromkeys([*self.edition.main_rules, *self.edition.rule])
        rules = (self.edition.rule[key] for key in keys if key in self.standard)
        return [rule for rule in rules if self.has_partners or not rule.needs_partners]

    @cached_property
    def pack(self) -> Pack:
        packs, jokers = self.rules["packs"], self.rules["jokers"]
        values = self.rules["card_values"]
        return Pack(packs, 2 * packs if jokers is None else jokers, values, "red_three_held" not in self.rules)

    @property
    def item(self) -> Mapping[str, Item]:
        """Everything that an entry may hold, by key, in use tonight or not."""
        return self.edition.item

    @cached_property
    def items(self) -> list[Item]:
        """Those that tonight's rules use."""
        return [item for item in self.edition.items if item.in_use(item, self)]

    @cached_property
    def canasta_kinds(self) -> dict[str, Item]:
        """Every kind that the edition knows, in use tonight or not."""
        items = self.edition.items
        return {item.key.removeprefix(CANASTAS): item for item in items if item.key.startswith(CANASTAS)}

    @property
    def deal(self) -> int:
        return int(self.rules.get("cards_dealt", self.seating.deal))

    @property
    def has_partners(self) -> bool:
        return self.seating.players > self.seating.sides or self.edition.teams is not each_for_itself

    @property
    def target(self) -> int | None:
        """None when the match lasts a number of hands."""
        return None if self.rules["hands"] else int(self.rules["target"])

    @property
    def goal(self) -> str:
        return f"to {figure(self.target)}" if self.target else counted(self.rules["hands"], "hand")

    def initial_meld(self, total: int, hand_number: int = 1) -> int:
        if "initial_melds_by_hand" in self.rules:
            return nth(self.rules["initial_melds_by_hand"], hand_number)
        steps = reversed(self.rules["initial_melds"])
        return int(next(minimum for lowest, minimum in steps if lowest is None or total >= lowest))

    @cached_property
    def as_json(self) -> str:
        """What `table_from_json` reads. Equal tables give equal text."""
        seating = self.seating
        return json.dumps([self.edition.key, seating.players, seating.sides, self.rules], separators=(",", ":"))

    def with_rules(self, rules: object, *, stored: bool = False) -> "Table":
        """The same edition and seating, with these rules read and checked. What is left out is standard.

        Rules that were `stored` were played, so they may disagree.
        """
        game, found = self.edition, Findings()
        with found.at("rules", label="Rules"):
            asked = {} if rules is None else read_object(rules)
        found.refuse_any()
        given = {}
        for key, raw in list(asked.items())[:100]:
            if key not in self.standard:
                found.append(Problem(f"{game.name} has no house rule called {quoted(key)}.", quoted(key)[1:-1]))
                continue
            with found.at(key, label=game.rule[key].label):
                given[key] = game.rule[key].read(raw, self.standard[key])
        found.refuse_any()
        table = self.under(_implied(given, self.standard) | given)
        if not table.rules["hands"] and not table.rules["target"]:
            found.append(Problem("Target: give a target or a number of hands, or the match never ends.", "target"))
        if not stored:
            found += (Problem(f"{game.rule[key].label}: {why}", key) for key, why in _contradictions(table, given))
        found.refuse_any()
        return table

    def under(self, house_rules: Mapping[str, Any]) -> "Table":
        """The standard game with a saved set of house rules, less any that this seating lacks."""
        return table_of(self.edition, self.seating, house_rules)


def table_of(edition: Edition, seating: Seating, house_rules: Mapping[str, Any]) -> Table:
    standard = {**edition.standard, **seating.standard}
    rules = {key: house_rules.get(key, value) for key, value in standard.items()}
    return _shared(edition, seating, json.dumps(rules))


@lru_cache(maxsize=256)
def _shared(edition: Edition, seating: Seating, rules: str) -> Table:
    """Equal tables are one object, so what is worked out from their rules is worked out once."""
    return Table(edition, seating, json.loads(rules))


def _implied(given: Mapping[str, Any], standard: Mapping[str, Any]) -> dict[str, Any]:
    """What goes without saying once another rule is changed."""
    implied: dict[str, Any] = {"hands": None} if given.get("target") else {}
    if given.get("wild_canasta") == 0 and "wild_to_go_out" in standard:
        implied["wild_to_go_out"] = 0
    if "going_out" in given and "concealed" in standard:  # going out concealed is still going out
        implied["concealed"] = max(standard["concealed"], given["going_out"])
    return implied


def _contradictions(table: Table, given: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    rules, pack = table.rules, table.pack
    if "concealed" in given and rules["concealed"] < rules["going_out"]:
        yield (
            "concealed",
            f"it is the whole bonus, so it cannot be under the {rules['going_out']} for going out.",
        )
    for kind, item in table.canasta_kinds.items():
        if rules.get(f"{kind}_to_go_out") and item not in table.items:
            yield f"{kind}_to_go_out", f"a {item.noun} is not allowed, so going out cannot need one."
    if rules.get("wild_to_go_out", 0) * CANASTA + rules.get("mixed_to_go_out", 0) > pack.holds["wild"]:
        yield "wild_to_go_out", f"going out would need more than the pack's {pack.holds['wild']} wild cards."
    dealt = table.deal * table.edition.hands_dealt * table.seating.players
    if dealt >= pack.size:
        yield "packs", f"{pack.size} cards are too few to deal {dealt} and leave a stock."
