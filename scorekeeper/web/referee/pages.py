"""The referee's pages: "Who is right?", the whole rules, and "Can I take the pile?"."""

from flask import Blueprint, render_template, request

from ...game import limits
from ...game.problems import Malformed
from ...game.referee import pile, prices, rule_page, rulings, search
from ...game.referee.opening import bands, goes_by_hand
from ...game.rules.question import Topic
from ...game.typed.fields import read_choice
from ...game.typed.text import read_text
from .following import follow, following

blueprint = Blueprint("referee", __name__)
follow(blueprint)


@blueprint.get("/referee")
def index() -> tuple[str, int]:
    view, query, problem = following(), "", ""
    try:
        query = read_text(request.args.get("q"), limits.QUESTION)
    except Malformed as refusal:
        problem = str(refusal)
    found = search(query, view.table) if query else []
    page = render_template(
        "referee/index.html", view=view, query=query, problem=problem, found=found, rulings=rulings(view.table)
    )
    return page, 400 if problem else 200


@blueprint.get("/rules")
def rules() -> str:
    view = following()
    bonuses, penalties = prices.bonuses_and_penalties(view.table)
    return render_template(
        "referee/rules.html",
        view=view,
        Topic=Topic,
        sections=rule_page.sections(view.table),
        bands=bands(view.table),
        by_hand=goes_by_hand(view.table),
        card_values=prices.card_values(view.table),
        bonuses=bonuses,
        penalties=penalties,
        seatings=list(rule_page.other_seatings(view.table)),
    )


@blueprint.get("/referee/pile")
def take_the_pile() -> str:
    view = following()
    answers = {
        key: read_choice(request.args[key], step.choices) for key, step in pile.STEPS.items() if key in request.args
    }
    said, outcome = pile.walk(view.table, answers)
    step, decision = (outcome, None) if isinstance(outcome, pile.Step) else (None, outcome)
    return render_template("referee/pile.html", view=view, steps=pile.STEPS, said=said, step=step, decision=decision)
