"""Importing by page: choose a file, see what was understood, then confirm."""

from collections.abc import Sized
from typing import NamedTuple

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from werkzeug import Response as Reply

from ...game.words import counted, quoted
from ...storage import imports
from ...transfer.grid import GridRow
from ...transfer.reading import Reading
from ...transfer.sheets.roles import COLUMN_ROLES, ROW_ROLES, SIDE_ROLES, Layout
from ..plumbing.access import db, is_member, my_group, turn_to
from . import pages
from .options import OPTIONS, read_options
from .uploads import Attempt, Upload, kept

blueprint = Blueprint("preview", __name__, url_prefix="/transfer/imports")
SECONDS_BEFORE_SHOWING_PROGRESS = 0.3
ROWS_A_PAGE, MATCHES_A_PAGE = 40, 20
_NOT_KEPT = {"Cache-Control": "private, no-store"}


class Window(NamedTuple):
    """The part of a long list that one page shows."""

    name: str  # in the query
    start: int
    size: int
    count_of_all: int


@blueprint.post("")
def upload() -> Reply | tuple[str, int]:
    group, file = my_group(), request.files.get("file")
    if not file:
        return pages.index("Choose a file first."), 400
    return _show(Upload(file.stream, quoted(file.filename), group))


def _mine(upload_id: str) -> Upload:
    found = kept().get(upload_id)
    if found is None or not is_member(found.group.id):
        abort(404, "That file is no longer here. Choose it again under Export and import.")
    return found


def _show(upload: Upload) -> Reply:
    places = {name: request.args.get(name, type=int) for name in ("row", "match")}
    return redirect(url_for(".show", upload_id=upload.id, row=places["row"], match=places["match"]), 303)


@blueprint.get("/<upload_id>")
def show(upload_id: str) -> Reply | tuple[str, dict[str, str]]:
    upload = _mine(upload_id)
    attempt = upload.attempt
    if not attempt.job.wait(SECONDS_BEFORE_SHOWING_PROGRESS):
        return render_template("transfer/progress.html", upload=upload, attempt=attempt), _NOT_KEPT | {"Refresh": "1"}
    if attempt.stored:
        return _done(upload, attempt)
    layout = attempt.reading.layout
    rows = _window("row", layout.rows if layout else (), ROWS_A_PAGE)
    page = render_template(
        "transfer/preview.html",
        upload=upload,
        attempt=attempt,
        problems=attempt.outcome()[0],
        ready=attempt.is_ready,
        rows=rows,
        shown_rows=_rows_to_show(layout, attempt.reading, rows) if layout else [],
        matches=_window("match", attempt.found.results, MATCHES_A_PAGE),
        options=OPTIONS,
        roles={"columns": COLUMN_ROLES, "sides": SIDE_ROLES, "rows": ROW_ROLES},
    )
    return page, _NOT_KEPT


def _done(upload: Upload, attempt: Attempt) -> Reply:
    counts = attempt.found.counts
    said = {"imported": "Imported {}.", "updated": "Updated {}.", "skipped": "Skipped {} that the group had already."}
    told = (said[key].format(counted(count, "match", "matches")) for key, count in counts.items() if count)
    if attempt.import_id in (None, *(each.id for each in imports.latest(db(), upload.group.id))):  # not since undone
        flash(" ".join(told) or "The file was imported. It has no matches.")
    turn_to(upload.group.id)
    return redirect(url_for("transfer.index", imported=attempt.import_id), 303)


def _window(name: str, items: Sized, size: int) -> Window:
    start = request.args.get(name, 0, int)
    return Window(name, start if 0 <= start < len(items) else 0, size, len(items))


def _rows_to_show(layout: Layout, reading: Reading, window: Window) -> list[tuple[GridRow, str]]:
    """Those of the window, and wherever they are, those that a question names and the first with unused cells."""
    wanted = {*reading.in_question, *list(reading.unused)[:ROWS_A_PAGE]}
    return [
        (row, role)
        for place, (row, role) in enumerate(zip(layout.rows, layout.row_roles, strict=False))
        if 0 <= place - window.start < window.size or row.number in wanted
    ]


@blueprint.post("/<upload_id>")
def confirm(upload_id: str) -> Reply:
    """Stores only what has been shown: after any change, even Import shows the file again first."""
    upload = _mine(upload_id)
    attempt = upload.attempt
    options = _asked_for(attempt.reading)
    as_shown = attempt.job.done and request.form.get("shown", attempt.id) == attempt.id
    as_shown = as_shown and options == attempt.reading.options and attempt.is_ready
    if "import" in request.form and not as_shown and not upload.is_storing and not attempt.stored:
        flash("Nothing is stored yet. This is the file with your changes.")
    upload.start(options, storing=as_shown and "import" in request.form)
    return _show(upload)


def _asked_for(shown: Reading) -> dict[str, str]:
    """A guess becomes the user's say only when they change it, or confirm it when asked."""
    form = request.form
    given = {key: values[-1] for key, values in form.lists()}  # a ticked box outranks the field above it
    columns, guessed = form.getlist("column"), list(map(str, shown.layout.columns)) if shown.layout else []
    if columns and (columns != guessed or "columns_are_right" in form):
        given["columns"] = ",".join(columns)
    rows = dict(each.partition(":")[::2] for each in form.get("rows", "").split(",") if each)
    rows |= {name.removeprefix("row-"): role for name, role in form.items() if name.startswith("row-") and role}
    options = read_options(given | {"rows": ",".join(map(":".join, rows.items()))})
    if options.get("sheet") != shown.options.get("sheet"):  # the answers were about another sheet
        return {key: options[key] for key in ("sheet", "edition") if key in options}
    if options.get("header") != shown.options.get("header"):
        options.pop("columns", None)
    return options


@blueprint.post("/<upload_id>/cancel")
def cancel(upload_id: str) -> Reply:
    upload = _mine(upload_id)
    if upload.is_storing or upload.attempt.stored:
        upload.attempt.job.cancel()
        return _show(upload)  # which says whether it was in time
    upload.discard()
    flash("Nothing was imported.")
    return redirect(url_for("transfer.index"), 303)
