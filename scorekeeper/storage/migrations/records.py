"""Database 1 kept the parts of a match as lists, by position. They are now kept by name."""

import json
from typing import Any

from sqlite_utils import Database

_FIRST_DAY, _LAST_DAY = "1900-01-02", "2199-12-30"


def records_by_name(db: Database) -> None:
    for (seq,) in db.execute("SELECT seq FROM matches").fetchall():
        text, played_at = db.execute("SELECT record, played_at FROM matches WHERE seq = ?", [seq]).fetchone()
        record = _named(json.loads(text))
        # Only an import could store such a year, and no page could show some of them.
        if not 1900 <= (year := int(played_at.partition("-")[0])) <= 2199:
            record["note"] = f"{record['note']} ({played_at})".strip()
            played_at = _FIRST_DAY if year < 1900 else _LAST_DAY
        db.execute("UPDATE matches SET record = ?, played_at = ? WHERE seq = ?", [json.dumps(record), played_at, seq])


def _named(record: dict[str, Any]) -> dict[str, Any]:
    return record | {
        "sides": [_fields("name players start", side) for side in record["sides"]],
        "hands": [_fields("id version entries anyway", hand) for hand in record["hands"]],
        "halves": {side: _fields("version entry", half) for side, half in record["halves"].items()},
        "corrections": [_correction(each) for each in record["corrections"]],
        "past": [],
    }


def _correction(values: list[Any]) -> dict[str, Any]:
    fields = _fields("id at what before after hand_id number undone", values)
    if fields["what"] != "hand":
        return {name: value for name, value in fields.items() if name not in ("hand_id", "number")}
    return fields | {when: fields[when] and _fields("entries anyway", fields[when]) for when in ("before", "after")}


def _fields(names: str, values: list[Any]) -> dict[str, Any]:
    return dict(zip(names.split(), values, strict=True))
