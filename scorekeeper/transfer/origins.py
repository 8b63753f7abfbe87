"""A sheet's matches have no identity of their own, so they are known by what they say."""

import hashlib
import re
from collections import Counter

from ..game.match.model import Match
from ..game.typed.text import person

ORIGIN = re.compile(r"[\w-]{1,64}", re.ASCII)


class Origins:
    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def of(self, match: Match, day: str) -> str:
        """The same however the sheet is laid out or spelled. Matches that look alike in one file are numbered."""
        sides = sorted(
            (sorted(map(person, filter(None, side.players))) or [person(side.name)], side.start, scores)
            for side, *scores in zip(match.sides, *(row.scores for row in match.sheet.rows), strict=True)
        )
        digest = hashlib.sha256(ascii([day, sides]).encode()).hexdigest()[:24]
        self._seen[digest] += 1
        return f"{digest}-{self._seen[digest]}"
