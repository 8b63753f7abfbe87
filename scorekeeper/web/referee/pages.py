"""The referee's pages: "Who is right?", the whole rules, and "Can I take the pile?"."""

from flask import Blueprint, Response, make_response, render_template, request

from ...game import limits
from ...game.cards import rank_name
from ...game.problems import Malformed
from ...game.referee import Reply, ask, laying, pile, prices, rule_page
from ...game.referee.asking import index_for
from ...game.referee.opening import bands
from ...game.referee.question import Topic
from ...game.referee.ruling import listed_rulings
from ...game.typed.text import read_text
from .whose_rules import follow, following

blueprint = Blueprint("referee", __name__)
follow(blueprint)
blueprint.add_app_template_filter(laying.read_melds, "melds")
blueprint.add_app_template_filter(rank_name)


@blueprint.get("/referee")
def index() -> Response:
    view, query, problem = following(), "", ""
    try:
        query = read_text(request.args.get("q"), limits.QUESTION)
    except Malformed as refusal:
        problem = str(refusal)
    reply = ask(query, view.table) if query else Reply([])
    every = [] if reply.rulings else listed_rulings(view.table)
    page = render_template("referee/index.html", view=view, query=query, problem=problem, reply=reply, every=every)
    response = make_response(page, 400 if problem else 200)
    response.call_on_close(lambda: index_for(view.table))  # once the page is sent, and while the question is typed
    return response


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
        card_values=prices.card_values(view.table),
        bonuses=bonuses,
        penalties=penalties,
        seatings=list(rule_page.other_seatings(view.table)),
    )


@blueprint.get("/referee/pile")
def take_the_pile() -> str:
    view = following()
    said, outcome = pile.walk(view.table, request.args)
    step, decision = (outcome, None) if isinstance(outcome, pile.Prompt) else (None, outcome)
    answers = [(asked.key, choice) for asked, choice in said]
    return render_template("referee/pile.html", view=view, said=said, answers=answers, step=step, decision=decision)
