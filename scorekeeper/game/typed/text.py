"""Names and notes as people type them."""

import unicodedata

from ..problems import Malformed
from ..words import UNPRINTABLE, quoted


def read_text(raw: object, most: int) -> str:
    """One line of text with its spacing tidied."""
    if raw is None:
        return ""
    if not isinstance(raw, str):
        raise Malformed(f"{quoted(raw)} is not text.")
    text = " ".join(UNPRINTABLE.sub("", " ".join(raw.split())).split())
    if len(text) > most:
        raise Malformed(f"That is {len(text):,} characters long. The most is {most:,}.")
    return unicodedata.normalize("NFC", text)


def person(name: str) -> str:
    """What makes "ann" and "Ann " the same player."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
