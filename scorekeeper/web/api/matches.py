"""Groups and matches."""

from typing import Any

from flask import Blueprint, url_for

from ...game import limits
from ...game.editions.tables import read_table
from ...game.entry import nested
from ...game.match.model import Match
from ...game.match.seats import dealer, read_sides
from ...game.problems import Findings
from ...game.typed.text import read_text
from ...storage import groups, matches
from ...storage.database import transaction
from ..groups.new_groups import start_group
from ..plumbing.access import db, my_group, my_match
from ..plumbing.links import group_link, watch_link
from .body import body

blueprint = Blueprint("matches", __name__)


def match_json(match: Match) -> dict[str, Any]:
    return {
        "id": match.id,
        "url": url_for("scoreboard.board", match_id=match.id),
        "watch_link": watch_link(match),
        "edition": match.table.edition.key,
        "player_count": match.table.seating.players,
        "rules": match.table.rules,
        "played_at": match.played_at,
        "place": match.place,
        "note": match.note,
        "status": match.status,
        "winner": match.winner,
        "dealer": dealer(match),
        "sides": [
            {
                "name": name,
                "players": list(filter(None, side.players)),
                "start": side.start,
                "total": total,
                "initial_meld": minimum,
            }
            for side, name, total, minimum in zip(
                match.sides, match.names, match.totals, match.initial_melds(), strict=True
            )
        ],
        "hands": [
            {
                "number": row.number,
                "version": row.hand.version,
                "sides": [nested(entry) for entry in row.hand.entries],
                "scores": row.scores,
                "totals": row.totals,
                "counted": row.counted,
                "anyway": row.hand.anyway,
            }
            for row in match.sheet.rows
        ],
    }


@blueprint.post("/groups")
def add_group() -> tuple[dict[str, str], int]:
    found = Findings()
    with found.at("name"):
        name = read_text(body(["name"]).get("name"), limits.NAME)
    found.refuse_any()
    group = start_group(name)
    return {"key": group.key, "link": group_link(group)}, 201


@blueprint.post("/matches")
def add_match() -> tuple[dict[str, Any], int]:
    group = my_group()
    asked = body(["edition", "player_count", "rules", "sides"])
    sides = asked.get("sides") or None
    count = len(sides) if isinstance(sides, list) else None
    table = read_table(asked.get("edition"), asked.get("player_count"), count, asked.get("rules"))
    if asked.get("player_count") is None and (named := _players_named(sides)) > table.seating.players:
        table = read_table(asked.get("edition"), named, count, asked.get("rules"))
    match = Match(table, read_sides(sides, table), group_id=group.id)
    with transaction(db()):
        matches.save(db(), match)
        groups.remember_table(db(), group.id, table)
    return match_json(match), 201


def _players_named(sides: object) -> int:
    lists = (side.get("players") for side in sides if isinstance(side, dict)) if isinstance(sides, list) else ()
    return sum(len(players) for players in lists if isinstance(players, list))


@blueprint.get("/matches/<match_id>")
def one_match(match_id: str) -> dict[str, Any]:
    return match_json(my_match(match_id))
