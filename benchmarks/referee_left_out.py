"""How often the referee finds a way of asking that it was not given, and how often it is then sure.

    python -m benchmarks.referee_left_out

A tenth of every question's ways is left out at a time. This is harder than players' questions, since the ways were
written to differ from each other, and a neighbouring ruling that also answers counts as wrong. Use it to compare
two versions of the search.
"""

from collections import Counter
from dataclasses import replace

from scorekeeper.game.editions.tables import read_table
from scorekeeper.game.referee import rulings
from scorekeeper.game.referee.asking import is_clear
from scorekeeper.game.referee.own import prized_ranks
from scorekeeper.game.referee.search.index import Index

FOLDS = 10


def outcomes(edition: str) -> Counter[tuple[bool, bool]]:
    """Counted by whether the first was right, and whether it was sure."""
    table = read_table(edition)
    questions = [ruling.question for ruling in rulings(table)]
    counts: Counter[tuple[bool, bool]] = Counter()
    for fold in range(FOLDS):
        kept = [
            replace(question, asked=tuple(way for place, way in enumerate(question.asked) if place % FOLDS != fold))
            for question in questions
        ]
        index = Index(kept, prized_ranks(table))
        for question in questions:
            for way in question.asked[fold::FOLDS]:
                fits = index.ranked(index.hear(index.words(way)).terms)
                counts[bool(fits) and fits[0].question.key == question.key, bool(fits) and is_clear(fits)] += 1
    return counts


def main() -> None:
    for edition in ("classic", "modern_american", "hand_and_foot", "samba"):
        counts = outcomes(edition)
        ways, both, wrong = counts.total(), counts[True, True], counts[False, True]
        print(f"{edition}: of {ways} ways, {(both + counts[True, False]) / ways:.1%} right,", end=" ")
        print(f"{(both + wrong) / ways:.1%} sure, {wrong / ways:.1%} sure and not right")


if __name__ == "__main__":
    main()
