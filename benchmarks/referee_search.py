"""Prints the referee's answers to a set of questions, for someone to judge, and how long it took.

    python -m benchmarks.referee_search QUESTIONS.json

The file is a list of {edition, rules, q, answer}. Write it without sight of the rulings, and use it once.
"""

import json
import statistics
import sys
import time
from pathlib import Path

from scorekeeper.game.editions.tables import read_table
from scorekeeper.game.referee import ask


def main(path: Path) -> None:
    items, sure, seconds = json.loads(path.read_text("utf-8")), 0, []
    for number, item in enumerate(items, 1):
        table = read_table(item["edition"], rules=item.get("rules"))
        ask("", table)  # builds the index
        began = time.process_time()
        reply = ask(item["q"], table)
        seconds.append(time.process_time() - began)
        sure += reply.sure
        print(f"{number}. [{item['edition']}{' ' + json.dumps(item['rules']) if item.get('rules') else ''}]", end=" ")
        print(f"{item['q']}\n   expected: {item['answer']}")
        for top in reply.rulings[:1]:
            print(f"   {'SURE' if reply.sure else 'not sure'} ({top.question.key}) {top.heading} => {top.verdict}")
            print(f"      {top.reason}")
        if not reply.rulings:
            print("   nothing fits")
    print(f"Sure of {sure} of {len(items)}.", end=" ")
    print(f"A search took {statistics.median(seconds) * 1000:.1f} ms, and at most {max(seconds) * 1000:.1f} ms.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
