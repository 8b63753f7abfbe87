"""Figures, lists and quotations as people read them."""

import re
from collections.abc import Iterable

# Control characters, lone surrogates, and the marks that reverse or hide the text around them.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


def quoted(raw: object) -> str:
    text = UNPRINTABLE.sub("", re.sub(r"\s", " ", str(raw)[:41]))
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


def figure(points: int) -> str:
    return f"{points:,}".replace("-", "−")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(things: Iterable[str], last: str = "and") -> str:
    *others, final = list(things) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final
