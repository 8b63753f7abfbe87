"""Names and notes as people type them, and figures as people read them."""

import json
import re
import unicodedata
from collections.abc import Collection, Iterable
from typing import Any

from . import limits
from .problems import Malformed, Problem

# Control characters, lone surrogates, and the marks that reverse or hide the text around them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


def read_text(raw: object, most: int) -> str:
    """One line of text with its spacing tidied."""
    if raw is None:
        return ""
    if not isinstance(raw, str):
        raise Malformed(f"{quoted(raw)} is not text.")
    text = " ".join(_UNPRINTABLE.sub("", " ".join(raw.split())).split())
    if len(text) > most:
        raise Malformed(f"That is {len(text):,} characters long. The most is {most:,}.")
    return unicodedata.normalize("NFC", text)


def read_flag(raw: object) -> bool:
    if raw is not None and not isinstance(raw, bool):
        raise Malformed(f"{quoted(raw)} is not true or false.")
    return bool(raw)


def read_choice(raw: object, choices: Collection[str]) -> str:
    if not isinstance(raw, str) or raw not in choices:
        raise Malformed(f"{quoted(raw)} is not one of {listed(choices, 'or')}.")
    return raw


def read_object(raw: object, fields: Collection[str] | None = None) -> dict[str, Any]:
    """A JSON object, with no field but those given."""
    if not isinstance(raw, dict):
        raise Malformed(f"Expected named fields in braces, not {quoted(raw)}.")
    unknown = [] if fields is None else [quoted(key) for key in raw if key not in fields][:20]
    if unknown:
        raise Malformed(*(Problem(f"There is no field {key} here.", key[1:-1]) for key in unknown))
    return raw


def person(name: str) -> str:
    """What makes "ann" and "Ann " the same player."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def quoted(raw: object) -> str:
    text = _UNPRINTABLE.sub("", re.sub(r"\s", " ", str(raw)[:41]))
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


def figure(points: int) -> str:
    return f"{points:,}".replace("-", "−")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(things: Iterable[str], last: str = "and") -> str:
    *others, final = list(things) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def read_json(text: bytes | str) -> Any:
    too_deep = Malformed(f"The JSON is nested more than {limits.JSON_DEPTH} deep.")
    try:
        value = json.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise Malformed(f"That is not valid JSON: {str(error).partition(';')[0]}.") from None
    level = [value]
    for _ in range(limits.JSON_DEPTH):
        inside = (each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list))
        level = [each for values in inside for each in values if isinstance(each, dict | list)]
    if level:
        raise too_deep
    return value
