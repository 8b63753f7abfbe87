"""The kinds of house rule: how each is read, and how its value is put into words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, ClassVar

from .. import limits
from ..problems import Malformed
from ..typed.fields import read_choice, read_flag, read_object
from ..typed.numbers import read_number
from ..words import figure, listed, quoted

MOST_STEPS = 12


@dataclass(frozen=True)
class Rule:
    key: str
    label: str
    help: str
    needs_partners: bool = field(default=False, kw_only=True)
    kind: ClassVar[str]

    def read(self, raw: object, standard: Any) -> Any:
        raise NotImplementedError

    def words(self, value: Any) -> str:
        raise NotImplementedError

    def contrast(self, value: Any, other: Any) -> str:
        """The value in words, leaving out any part that it shares with the other."""
        return self.words(value)


@dataclass(frozen=True)
class Flag(Rule):
    kind = "flag"

    def read(self, raw: object, standard: bool) -> bool:
        return read_flag(raw)

    def words(self, value: bool) -> str:
        return "yes" if value else "no"


@dataclass(frozen=True)
class Number(Rule):
    least: int = 0
    most: int = limits.POINTS
    empty: str = ""  # what no value means; without this a value is required
    zero: str = ""
    kind = "number"

    def read(self, raw: object, standard: int | None) -> int | None:
        if raw is not None:
            return read_number(raw, self.least, self.most)
        if not self.empty:
            raise Malformed("A number is needed.")
        return None

    def words(self, value: int | None) -> str:
        if value is None:
            return self.empty
        return self.zero if self.zero and not value else figure(value)


@dataclass(frozen=True)
class Choice(Rule):
    choices: Mapping[str, str]
    kind = "choice"

    def read(self, raw: object, standard: str) -> str:
        return read_choice(raw, self.choices)

    def words(self, value: str) -> str:
        return self.choices[value]


def _read_list(raw: object, of: str) -> list[Any]:
    if not isinstance(raw, list) or not 0 < len(raw) <= MOST_STEPS:
        raise Malformed(f"Give a list of 1 to {MOST_STEPS} {of}.")
    return raw


@dataclass(frozen=True)
class Series(Rule):
    """A figure for the first, the second and so on. The last one goes for all that follow."""

    kind = "series"

    def read(self, raw: object, standard: list[int]) -> list[int]:
        return [read_number(each, 0, limits.POINTS) for each in _read_list(raw, "numbers")]

    def words(self, value: list[int]) -> str:
        return listed(map(figure, value))


def nth(series: list[int], place: int) -> int:
    return series[min(place, len(series)) - 1]


@dataclass(frozen=True)
class Steps(Rule):
    """Pairs of a lowest total and the minimum from there up. The first pair has no lowest total."""

    kind = "steps"

    def read(self, raw: object, standard: Any) -> list[list[int | None]]:
        pairs = _read_list(raw, "pairs")
        if not all(isinstance(pair, list) and len(pair) == 2 for pair in pairs):
            raise Malformed("Each step is a pair: a lowest total and a minimum.")
        if pairs[0][0] is not None:
            raise Malformed("The first step covers the lowest totals, so its own total is null.")
        if any(None in pair for pair in pairs[1:]) or pairs[0][1] is None:
            raise Malformed("Each step needs both a total and a minimum.")
        totals = [read_number(total, -limits.TOTAL, limits.TOTAL) for total, _ in pairs[1:]]
        for lower, higher in pairwise(totals):
            if higher <= lower:
                raise Malformed(f"The totals must rise, but {figure(higher)} comes after {figure(lower)}.")
        minimums = [read_number(minimum, 0, limits.POINTS) for _, minimum in pairs]
        return [list(pair) for pair in zip([None, *totals], minimums, strict=True)]

    def words(self, value: list[list[Any]]) -> str:
        first = f"{value[0][1]} below {figure(value[1][0])}" if value[1:] else f"always {value[0][1]}"
        return ", ".join([first, *(f"{minimum} from {figure(total)}" for total, minimum in value[1:])])


@dataclass(frozen=True)
class Prices(Rule):
    """A figure for each of several named things. Those left out keep their standard figure."""

    names: Mapping[str, str]
    least: int = 0
    most: int = limits.POINTS
    kind = "prices"

    def read(self, raw: object, standard: dict[str, int]) -> dict[str, int]:
        prices = dict(standard)
        for name, price in read_object(raw).items():
            label = self.names[read_choice(name, self.names)]
            try:
                prices[name] = read_number(price, self.least, self.most)
            except Malformed as refusal:
                raise Malformed(f"{label}, {quoted(price or '')}. {refusal}") from None
        return prices

    def words(self, value: dict[str, int]) -> str:
        return ", ".join(
            f"{self.names[name]}: {figure(price) if price else 'not played'}" for name, price in value.items()
        )

    def contrast(self, value: dict[str, int], other: dict[str, int]) -> str:
        return self.words({name: price for name, price in value.items() if other[name] != price})
