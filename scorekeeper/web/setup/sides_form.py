"""Between the fields for names, seats and starting totals, and a match."""

from collections.abc import Mapping
from dataclasses import replace

from ...game import limits
from ...game.match.model import Match
from ...game.match.seats import read_sides, seats
from ...game.problems import Findings
from ...game.typed.numbers import read_number
from ...storage import matches, players
from ..plumbing.access import db

_PLAYERS_TO_OFFER = 200
_MATCHES_TO_OFFER_NAMES_FROM = 20


def as_fields(match: Match) -> dict[str, str]:
    fields = {"dealer": str(match.first_dealer), "hands_before": str(match.hands_before or "")}
    for index, side in enumerate(match.sides):
        fields |= {f"s{index}.name": side.name, f"s{index}.start": str(abs(side.start) or "")}
        fields[f"s{index}.below_zero"] = "on" if side.start < 0 else ""
        fields |= {f"s{index}.player.{place}": name for place, name in enumerate(side.players)}
    return fields


def seated(match: Match, fields: Mapping[str, str]) -> Match:
    """The match with the sides, first dealer and hands already played that the form gives."""
    raw = [
        {
            "name": fields.get(f"s{index}.name"),
            "players": [fields.get(f"s{index}.player.{place}") for place in range(len(side.players))],
            "start": _start(fields, index),
        }
        for index, side in enumerate(match.sides)
    ]
    found = Findings()
    with found.at():
        sides = read_sides(raw, match.table)
    with found.at("dealer"):
        dealer = read_number(fields.get("dealer") or 0, 0, limits.COUNT) % len(seats(match)[0])
    with found.at("hands_before"):
        hands_before = read_number(fields.get("hands_before", "").strip() or 0, 0, limits.HANDS)
    found.refuse_any()
    # "ann" is the Ann whom the group knows. Any other spelling was meant.
    known = players.names(db(), match.group_id, _PLAYERS_TO_OFFER)
    spelled = [side._replace(players=[known.get(name, name) for name in side.players]) for side in sides]
    return replace(match, sides=spelled, first_dealer=dealer, hands_before=hands_before)


def _start(fields: Mapping[str, str], side: int) -> str | None:
    typed = fields.get(f"s{side}.start", "").strip()
    below_zero = fields.get(f"s{side}.below_zero") and typed[:1].isdigit()  # for keyboards with no minus key
    return f"-{typed}" if below_zero else typed or None


def names_to_offer(group_id: int) -> tuple[list[str], list[str]]:
    """The players, regulars first, and the named sides of recent matches."""
    sides = [side for match in matches.latest(db(), group_id, _MATCHES_TO_OFFER_NAMES_FROM) for side in match.sides]
    regulars = players.names(db(), group_id, _PLAYERS_TO_OFFER)
    return list(regulars.values()), list(dict.fromkeys(side.name for side in sides if side.name))
