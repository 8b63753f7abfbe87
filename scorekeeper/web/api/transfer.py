"""Export and import."""

from flask import Blueprint, abort, request, url_for

from ...game.problems import Malformed, Problem
from ...game.typed.fields import read_object
from ...game.words import listed
from ...transfer.importing import Importing
from ...transfer.reading import Reading
from ...transfer.sheets.roles import UNKNOWN
from ..plumbing import heavy
from ..plumbing.access import my_group
from ..transfer.options import OPTIONS, read_options
from ..transfer.pages import admit_a_large_file, export, take_back
from ..transfer.uploads import private_copy, store

blueprint = Blueprint("transfer", __name__)
blueprint.get("/export")(export)


@blueprint.post("/import")
def import_body() -> tuple[dict[str, int], dict[str, str]]:
    admit_a_large_file()
    if request.mimetype == "multipart/form-data":
        raise Malformed("Send the file's bytes as the body, not as a form: curl --data-binary @FILE.")
    group, reading = my_group(), Reading(read_options(read_object(request.args.to_dict(), OPTIONS)), heavy.paced)
    importing = Importing(reading, group.id)
    with private_copy(request.stream) as file, heavy.turn(group.id):
        try:
            import_id = store(importing, file, "", group)
        except Malformed as refusal:
            raise Malformed(*(_with_its_option(problem, reading) for problem in refusal.problems)) from None
    return importing.counts, {"Location": url_for(".undo", import_id=import_id)} if import_id else {}


@blueprint.delete("/imports/<import_id>")
def undo(import_id: str) -> dict[str, int]:
    kept = take_back(import_id)
    return abort(404) if kept is None else {"kept": kept}


def _with_its_option(problem: Problem, reading: Reading) -> Problem:
    """Where the page has a control, a script has the query string."""
    if problem.field not in OPTIONS:
        return problem
    option = OPTIONS[problem.field]
    ways = option.usage or listed((f"{problem.field}={choice}" for choice in option.choices), "or")
    if problem.field == "columns" and reading.layout:
        ways += f". They were taken as columns={','.join(map(str, reading.layout.columns)).replace(UNKNOWN, 'ignore')}"
    return problem._replace(message=f"{problem.message} To settle it, add this to the query: {ways}.")
