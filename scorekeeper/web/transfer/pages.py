"""Export and import: choose a file, see what was understood, then confirm."""

from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, stream_with_context, url_for
from werkzeug import Response as Reply

from ...game import limits
from ...game.problems import Findings
from ...game.typed.fields import read_choice
from ...game.words import counted, quoted
from ...transfer.csv_out import export_csv
from ...transfer.json_out import export_json
from ...transfer.reading import OPTIONS, read_options
from ...transfer.sheets.columns import MOST_SIDES, ROLES, SIDE_ROLES
from ..plumbing.access import db, is_member, my_group
from ..plumbing.formats import local_date
from .uploads import Job, Upload, kept

blueprint = Blueprint("transfer", __name__)
SECONDS_BEFORE_SHOWING_PROGRESS = 1


def admit_a_large_file() -> None:
    """For members only, and before a byte of it is read."""
    my_group()
    request.max_content_length = limits.IMPORT_BYTES
    if (request.content_length or 0) > limits.IMPORT_BYTES:
        abort(413, f"Nothing was stored. A file to import can be at most {limits.IMPORT_BYTES // 2**20} MB.")


@blueprint.url_value_preprocessor
def _before_the_forgery_check_reads_the_form(endpoint: str | None, values: dict[str, Any] | None) -> None:
    if endpoint == "transfer.upload" and request.mimetype == "multipart/form-data":
        admit_a_large_file()


@blueprint.get("/transfer")
def index() -> str:
    return render_template("transfer/index.html", group=my_group())


@blueprint.get("/transfer/export")
def export() -> Response:
    group, found = my_group(), Findings()
    with found.at("format", label="Format"):
        kind = read_choice(request.args.get("format", "json"), ["json", "csv"])
    found.refuse_any()
    text = export_csv(db(), group, local_date) if kind == "csv" else export_json(db(), group)
    name = f"canasta-{local_date(datetime.now(UTC).isoformat())}.{kind}"
    return Response(
        stream_with_context(_in_chunks(text)),
        mimetype="text/csv" if kind == "csv" else "application/json",
        headers={"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "private, no-store"},
    )


def _in_chunks(parts: Iterator[str]) -> Iterator[str]:
    while chunk := "".join(islice(parts, 50)):
        yield chunk


@blueprint.post("/transfer/imports")
def upload() -> Reply | tuple[str, int]:
    group, file = my_group(), request.files.get("file")
    if not file:
        return render_template("transfer/index.html", group=group, message="Choose a file first."), 400
    return _show(Upload(file.stream, quoted(file.filename), group))


def _mine(upload_id: str) -> Upload:
    found = kept().get(upload_id)
    if found is None or not is_member(found.group.id):
        abort(404, "That file is no longer here. Choose it again under Export and import.")
    return found


def _show(upload: Upload) -> Reply:
    return redirect(url_for("transfer.preview", upload_id=upload.id), 303)


@blueprint.get("/transfer/imports/<upload_id>")
def preview(upload_id: str) -> Reply | tuple[str, dict[str, str]]:
    upload = _mine(upload_id)
    job, unkept = upload.job, {"Cache-Control": "private, no-store"}
    if not job.done.wait(SECONDS_BEFORE_SHOWING_PROGRESS):
        return render_template("transfer/progress.html", upload=upload, job=job), unkept | {"Refresh": "1"}
    if job.stored:
        skipped = f" Skipped {job.found.skipped:,} that the group had already." if job.found.skipped else ""
        flash(f"Imported {counted(job.found.new, 'match', 'matches')}.{skipped}")
        return redirect(url_for("history.index"), 303)
    choices = {"options": OPTIONS, "roles": ROLES, "side_roles": SIDE_ROLES, "most_sides": MOST_SIDES}
    return render_template("transfer/preview.html", upload=upload, job=job, **choices), unkept


@blueprint.post("/transfer/imports/<upload_id>")
def confirm(upload_id: str) -> Reply:
    """Stores only what has been shown: after any change, even Import shows the file again first."""
    upload = _mine(upload_id)
    job = upload.job
    given = {key: values[-1] for key, values in request.form.lists()}  # a ticked box outranks the field above it
    options = read_options(given | {"columns": ",".join(request.form.getlist("column"))})
    if options.get("header") != job.reading.options.get("header"):
        options.pop("columns", None)  # they were chosen under other headings
    as_shown = options == _shown(job) and (job.failed or not job.problems)
    if "import" in request.form and not as_shown and job.done.is_set() and not job.stored:
        flash("Nothing is stored yet. This is the file with your changes.")
    upload.start(options, storing=as_shown and "import" in request.form)
    return _show(upload)


def _shown(job: Job) -> dict[str, str]:
    layout = job.reading.layout
    return {**job.reading.options, **({"columns": ",".join(map(str, layout.roles))} if layout else {})}


@blueprint.post("/transfer/imports/<upload_id>/cancel")
def cancel(upload_id: str) -> Reply:
    upload = _mine(upload_id)
    if upload.job.storing and not upload.job.problems:
        return _show(upload)  # too late: it is being stored, or has been
    upload.discard()
    flash("Nothing was imported.")
    return redirect(url_for("transfer.index"), 303)
