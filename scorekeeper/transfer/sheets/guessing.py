"""What each column of a sheet seems to hold, from its heading and its cells."""

import re

from ...game.words import listed, quoted
from ..vocabulary import plain, role_and_owner, role_of, without_side_word
from .columns import MOST_SIDES, ROLES, Role, number_in


def guess_roles(headings: list[str], cells: list[list[str]]) -> tuple[list[Role], str]:
    """The roles, and any doubt about them."""
    numbers = [[number for cell in column if (number := number_in(cell)) is not None] for column in cells]
    numeric = [2 * len(found) >= len(column) > 0 for found, column in zip(numbers, cells, strict=True)]
    kinds, owners = map(list, zip(*map(role_and_owner, headings), strict=True))
    for column, kind in enumerate(kinds):
        counts_up = numeric[column] and numbers[column][:3] in ([1], [1, 2], [1, 2, 3])
        labelled = not kind and cells[column] and all(re.fullmatch(r"\D+\d+|\D+", each) for each in cells[column])
        from_zero = kind in ("", "number") and numbers[column][:3] in ([0, 1], [0, 1, 2])
        if from_zero or (kind in ("hand", "number") and not cells[column]):
            kinds[column] = "ignore"
        elif kind == "number" or (not kind and counts_up):
            counts_rows = counts_up and ("side" in kinds or "player" in kinds)
            kinds[column] = "ignore" if counts_rows or "hand" in kinds or "match" in kinds[column:] else "hand"
        elif labelled and "hand" not in kinds and role_of(cells[column][0].rstrip("0123456789")) == "hand":
            kinds[column] = "hand"
        elif kind in ("side", "player") and numeric[column] and max(numbers[column]) > 100:
            kinds[column] = ""
    if "side" in kinds or "player" in kinds:
        return _a_row_a_side(headings, kinds, numeric)
    roles = _a_column_a_side(headings, kinds, owners, numeric)
    scores = [column for column, role in enumerate(roles) if role.kind == "score"]
    names = [column for column, kind in enumerate(kinds) if not kind and cells[column] and not numeric[column]]
    if len({roles[column].side for column in scores}) == 1 and len(names) == 1 and kinds[scores[0]]:
        kinds[names[0]] = "side"
        return _a_row_a_side(headings, kinds, numeric)
    # Every card and bonus is worth a multiple of five.
    odd = [column for column in scores if 2 * sum(bool(each % 5) for each in numbers[column]) > len(numbers[column])]
    odd += [column for column in scores if not headings[column] and any(headings[each] for each in scores)]
    if odd and len(odd) < len(scores) and (len(scores) > 2 or (names and max(numbers[odd[0]]) < 100)):
        roles[odd[0]] = Role("ignore")
        name = quoted(headings[odd[0]]) if headings[odd[0]] else f"column {odd[0] + 1}"
        return roles, f"{name} has figures such as {quoted(cells[odd[0]][0])}. Is it a side's score?"
    return roles, ""


def _a_row_a_side(headings: list[str], kinds: list[str], numeric: list[bool]) -> tuple[list[Role], str]:
    def columns(*wanted: str) -> list[int]:
        return [column for column, kind in enumerate(kinds) if kind in wanted and (kind or numeric[column])]

    whole, parts, totals, unknown = columns("score"), columns("part", "minus"), columns("total"), columns("")
    scored = whole[:1] or (parts if columns("part") else totals[:1] or unknown)
    # Beside a whole score, a lone bonus may or may not be in it already.
    rivals = whole[1:] + (parts if len(parts) == 1 else []) if whole else unknown if scored != totals[:1] else []
    roles = [Role(kind if kind in ROLES or kind in ("side", "total", "start") else "ignore") for kind in kinds]
    for column in scored:
        roles[column] = Role("minus" if kinds[column] == "minus" else "score")
    doubtful = [quoted(headings[column]) for column in sorted({*scored, *rivals})]
    return roles, f"which of {listed(doubtful)} add up to the score?" if rivals and len(doubtful) > 1 else ""


def _a_column_a_side(headings: list[str], kinds: list[str], owners: list[str], numeric: list[bool]) -> list[Role]:
    sides: dict[str, int] = {}
    roles = [Role(kind if kind in ROLES else "ignore") for kind in kinds]
    keys = [without_side_word(owner or heading) for owner, heading in zip(owners, headings, strict=True)]
    whole = {keys[column] for column, kind in enumerate(kinds) if kind in ("", "score") and numeric[column]}
    last = 0
    for column, (kind, key) in enumerate(zip(kinds, keys, strict=True)):
        owned = bool(owners[column])
        is_part = kind in ("part", "minus") and owned and key not in whole
        only_totals = kind == "total" and owned and key not in whole and key not in sides
        if numeric[column] and (kind in ("", "score") or is_part or only_totals):
            again = not key or (kind in ("", "score") and key in sides)
            last = sides.setdefault(f"column {column}" if again else key, len(sides) + 1)
            roles[column] = Role("minus" if kind == "minus" else "score", last)
        elif kind == "total" and (key in sides or kinds.count("total") > 1) and roles[column - 1].side:
            beside = roles[column - 1].kind != "total" and kinds[column + 1 : column + 2] != ["total"]
            place = sum(role.kind == "total" for role in roles) + 1
            roles[column] = Role("total", sides.get(key) or (last if beside else place))
    for column, key in enumerate(keys):
        if not kinds[column] and not numeric[column] and key != plain(headings[column]):  # Team 1, holding names
            place = sum(role.kind == "side" for role in roles) + 1
            roles[column] = Role("side", sides.get(key, place))
    return [role if role.side <= MOST_SIDES else Role("ignore") for role in roles]
