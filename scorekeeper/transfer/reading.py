"""One pass over a file: what the user has said about it, what they must still be asked, and how far it has got."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal

from ..game.events.model import Event
from ..game.problems import Malformed, Problem
from ..game.rules.table import Table
from ..game.typed.text import read_text
from .grid import GridRow
from .sheets.roles import Layout

UNUSED_ROWS_KEPT = 2000  # enough to ask about, and any more come up once these are settled


@dataclass
class Reading:
    options: Mapping[str, str]
    paced: Callable[[Iterable[Any]], Iterator[Any]] = iter  # around each long loop, so that it can be stopped
    kind: Literal["json", "csv", "sheet"] = "sheet"  # one of our two exports, or a sheet that someone kept
    questions: dict[str, Problem] = field(default_factory=dict)  # by the option that answers each
    notes: dict[str, str] = field(default_factory=dict)  # what was taken for granted, one of each kind
    share_done: float = 0
    # Of a sheet:
    tabs: list[str] = field(default_factory=list)  # the sheets of its workbook
    layout: Layout | None = None
    unused: dict[int, set[int]] = field(default_factory=dict)  # the columns of cells not accounted for, by row
    in_question: set[int] = field(default_factory=set)  # rows
    # Of a JSON export:
    group_name: str = ""
    rule_sets: list[tuple[str, Table]] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)

    def answer(self, option: str, question: str, row: GridRow | None = None) -> str:
        """The user's answer. With none, reading goes on so that all the questions can be put at once."""
        if option not in self.options and option not in self.questions:
            self.questions[option] = self.fault(question, row, option).problems[0]
        return self.options.get(option, "")

    def fault(self, message: str, row: GridRow | None, option: str = "rows") -> Malformed:
        if row:
            self.in_question.add(row.number)
        return Malformed(Problem(f"{row.where}: {message}" if row else message, option))

    def leave(self, row: GridRow, columns: Iterable[int]) -> None:
        """Notes cells that nothing has used or checked."""
        cells = dict(enumerate(row.cells)) if len(self.unused) < UNUSED_ROWS_KEPT else {}
        if filled := {column for column in columns if any(map(str.isalnum, cells.get(column, "")))}:
            self.unused.setdefault(row.number, set()).update(filled)


def stored_text(raw: object, most: int) -> str:
    """Release 1 measured text before normalising it, which can make it three times as long."""
    return read_text(raw, 3 * most)


@contextmanager
def at(where: str, option: str | None = None) -> Iterator[None]:
    """Says where in the file, or in which option, a problem lies."""
    try:
        yield
    except Malformed as refusal:
        places = (("" if side is None else f", side {side + 1}", message) for message, _, side in refusal.problems)
        raise Malformed(*(Problem(f"{where}{side}: {message}", option) for side, message in places)) from None
