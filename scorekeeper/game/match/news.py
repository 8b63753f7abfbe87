"""Telling one phone what the others have done."""

from ..words import figure
from .log import Happening, Step
from .model import Match

_TOLD = 3  # a phone that slept through more hears only the latest
_NEWS: dict[Happening, str] = {
    "hand_saved": "Another phone saved hand {number}.",
    "hand_corrected": "Another phone corrected hand {number}.",
    "hand_removed": "Another phone removed hand {number}.",
    "half_sent": "Another phone sent the score of {side}.",
    "half_changed": "Another phone changed what was sent for {side}.",
    "half_taken_back": "Another phone took back what was sent for {side}.",
    "rules": "Another phone changed the rules.",
    "starts": "Another phone changed the starting totals.",
    "hands_before": "Another phone changed how many hands were played on paper.",
    "seating": "Another phone changed the seating.",
    "names": "Another phone changed the names or seats.",
    "finished": "Another phone finished the match.",
    "undone": "Another phone undid a change.",
    "redone": "Another phone made a change again that had been undone.",
    "set_aside": "Another phone set this match aside.",
    "taken_up": "Another phone took this match up again.",
    "rematch": "Another phone started a rematch.",
    "other": "Another phone changed this match.",
}


def steps_since(match: Match, revision: int | None) -> list[Step]:
    revisions = [step.revision for step in match.past]
    return list(match.past[revisions.index(revision) :]) if revision is not None and revision in revisions else []


def news_since(match: Match, revision: int | None) -> str:
    if revision in (None, match.revision):
        return ""
    if not (steps := steps_since(match, revision)):
        return "This match is not as this phone last saw it. A backup may have been restored, so check the hands."
    names = dict(enumerate(match.names))
    told = (
        _NEWS[step.what].format(number=match.hands_before + step.about, side=names.get(step.about, ""))
        for step in steps
        if step.what != "half_sent" or step.about in match.halves  # or else its hand is the news
    )
    return " ".join(list(dict.fromkeys(told))[-_TOLD:])


def standing(match: Match) -> str:
    """For a screen reader."""
    totals = ", ".join(f"{name} {figure(total)}" for name, total in zip(match.names, match.totals, strict=True))
    return f"{totals}." if match.winner is None else f"{match.names[match.winner]} won. {totals}."
