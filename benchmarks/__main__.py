"""`make bench`: prints every figure, by the method of docs/performance.md."""

import statistics
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from scorekeeper.web.app import create_app
from tests.browser import chromium

from . import tour
from .alone import on_a_phone_alone
from .club import club_night
from .events import largest_event, players_table
from .harness import Client, megabytes, seeded_server
from .heavy import heavy_work
from .importing import importing
from .phone import on_a_phone
from .refusals import refusals

ROUNDS = 11
# Each part's title, its measure, and how many matches its server starts with.
PARTS = {
    "phone": ("On a slow phone", on_a_phone, 1000),
    "alone": ("On a phone alone", on_a_phone_alone, 10),
    "club": ("A club night", club_night, 1000),
    "limits": ("Past a limit", refusals, 1000),
    "heavy": ("Heavy work beside another table", heavy_work, 10),
    "players": ("The players' table, with 10,000 matches", players_table, 10_000),
    "event": ("The largest event", largest_event, 1000),
}


def _print_table(title: str, heads: Sequence[str], rows: Mapping[str, Sequence[str]]) -> None:
    lines = [["", *heads], ["---", *("---:" for _ in heads)], *([label, *cells] for label, cells in rows.items())]
    print(f"\n### {title}\n", *(f"| {' | '.join(line)} |" for line in lines), sep="\n", flush=True)


def _one_size(folder: Path, count: int, seed: int) -> dict[str, str]:
    server = seeded_server(folder / "data", count, seed)
    began = time.perf_counter()
    with server:
        client = Client(server)
        client.times["Command: serve, until the first page"] = [(time.perf_counter() - began) * 1000]
        for round_number in range(ROUNDS):
            tour.play(client, round_number)
        memory = {"Resident after play, MB": megabytes(server)}
        sizes = tour.move_data(server, client, folder)
        memory["Peak while importing, MB"] = megabytes(server, "VmHWM")
    routes = create_app(folder / "data").url_map
    visited = {routes.bind("").match(path, method)[0] for method, path in client.asked}
    if missed := {rule.endpoint for rule in routes.iter_rules()} - visited:
        raise RuntimeError(f"The tour does not time {sorted(missed)}")
    figures = {label: statistics.median(times) for label, times in client.times.items()} | memory
    figures |= {f"{kind.upper()} export, MB": size / 2**20 for kind, size in sizes.items()}
    return {label: f"{figure:,.1f}" if figure < 100 else f"{figure:,.0f}" for label, figure in figures.items()}


@click.command()
@click.option("--size", "sizes", type=int, multiple=True, default=[10, 1000, 10_000], help="Matches in the history.")
@click.option("--seed", default=2027)
@click.option("--only", type=click.Choice([*PARTS, "import", "server"]))
def main(sizes: Sequence[int], seed: int, only: str | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for part, (title, measure, count) in PARTS.items():
            if part in ("phone", "alone") and not chromium.PATH:
                print("The phone figures need Chromium on PATH.")
            elif only in (None, part):
                with seeded_server(Path(scratch, part), count, seed) as server:
                    _print_table(title, ["Measured"], {label: [text] for label, text in measure(server).items()})
        for count in sizes[1:] if only in (None, "import") else ():
            (folder := Path(scratch, f"import-{count}")).mkdir()
            figures = importing(folder, count)
            _print_table(
                f"Importing {count:,} matches", ["Measured"], {label: [each] for label, each in figures.items()}
            )
        if only in (None, "server"):
            columns = [_one_size(Path(scratch, str(count)), count, seed) for count in sizes]
            rows = {label: [column[label] for column in columns] for label in columns[0]}
            _print_table("Every request and command, in ms", [f"{count:,} matches" for count in sizes], rows)


main()
