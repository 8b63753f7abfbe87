"""A rating that allows for partner and opponents."""

from collections import Counter

from openskill.models import PlackettLuce, PlackettLuceRating

from ..match.summary import Listed
from ..typed.text import person
from .players import is_finished, places

START = 1_000
MATCHES_NEEDED = 5
_POINTS_A_UNIT = 20
# The model adds up a side's skills. With the average at zero, three players are no stronger than two.
_MODEL = PlackettLuce(mu=0.0)


class Ratings:
    def __init__(self) -> None:
        self._skills: dict[str, PlackettLuceRating] = {}
        self._matches: Counter[str] = Counter()

    def add(self, match: Listed) -> None:
        if not is_finished(match):
            return
        seats = [[person(name) for name in side["players"]] for side in match.summary["sides"]]
        # An unnamed seat is a stranger of average skill, and is forgotten afterwards.
        before = [[self._skills.get(key) or _MODEL.rating() for key in side] for side in seats]
        ranks = [float(place) for place in places(match)]
        for side, skills in zip(seats, _MODEL.rate(before, ranks=ranks), strict=True):
            self._skills.update((key, skill) for key, skill in zip(side, skills, strict=True) if key)
            self._matches.update(side)

    def of(self, key: str) -> int | None:
        """None until there are enough matches for it to mean something."""
        if self._matches[key] < MATCHES_NEEDED:
            return None
        return START + round(_POINTS_A_UNIT * self._skills[key].mu)
