"""`make bench`: prints the tables of docs/performance.md."""

import statistics
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from scorekeeper.web.app import create_app
from tests.browser import chromium

from . import tour
from .club import club_night
from .harness import Client, megabytes, seeded_server
from .phone import on_a_phone
from .refusals import refusals

ROUNDS = 11
PARTS = {
    "phone": ("On a slow phone", on_a_phone),
    "club": ("A club night", club_night),
    "limits": ("Past a limit", refusals),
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
@click.option("--only", type=click.Choice([*PARTS, "server"]))
def main(sizes: Sequence[int], seed: int, only: str | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for part, (title, measure) in PARTS.items():
            if part == "phone" and not chromium.PATH:
                print("The phone figures need Chromium on PATH.")
            elif only in (None, part):
                with seeded_server(Path(scratch, part), 1000, seed) as server:
                    _print_table(title, ["Measured"], {label: [text] for label, text in measure(server).items()})
        if only in (None, "server"):
            columns = [_one_size(Path(scratch, str(count)), count, seed) for count in sizes]
            rows = {label: [column[label] for column in columns] for label in columns[0]}
            _print_table("Every request and command, in ms", [f"{count:,} matches" for count in sizes], rows)


main()
