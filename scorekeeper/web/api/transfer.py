"""Export and import."""

from flask import Blueprint, current_app, request

from ...game.problems import Malformed, Problem
from ...game.typed.fields import read_object
from ...game.words import listed
from ...transfer.importing import Found, import_file
from ...transfer.reading import OPTIONS, Reading, read_options
from ..plumbing.access import my_group
from ..transfer.pages import admit_a_large_file, export
from ..transfer.uploads import private_copy

blueprint = Blueprint("transfer", __name__)
blueprint.get("/export")(export)


@blueprint.post("/import")
def import_body() -> dict[str, int]:
    admit_a_large_file()
    if request.mimetype == "multipart/form-data":
        raise Malformed("Send the file's bytes as the body, not as a form: curl --data-binary @FILE.")
    reading, found = Reading(read_options(read_object(request.args.to_dict(), OPTIONS))), Found()
    with private_copy(request.stream) as file:
        try:
            import_file(file, reading, found, current_app.extensions["store"].path, my_group())
        except Malformed as refusal:
            raise Malformed(*(_with_its_option(problem, reading) for problem in refusal.problems)) from None
    return {"imported": found.new, "skipped": found.skipped}


def _with_its_option(problem: Problem, reading: Reading) -> Problem:
    """Where the page has a control, a script has the query string."""
    if problem.field not in OPTIONS:
        return problem
    option = OPTIONS[problem.field]
    ways = option.usage or listed((f"{problem.field}={choice}" for choice in option.choices), "or")
    if problem.field == "columns" and reading.layout:
        ways += f". They were taken as columns={','.join(map(str, reading.layout.roles))}"
    return problem._replace(message=f"{problem.message} To settle it, add to the query {ways}.")
