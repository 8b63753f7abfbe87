"""Questions about ending a hand."""

from ..checks.hand import needed_to_go_out
from ..rules.question import Answer, Question, Topic
from ..rules.table import Table

_ALONE = Answer("There is no partner to ask.", "Each player decides alone when to go out.")


def _needs(table: Table) -> Answer:
    how = "Going out is getting rid of all your cards, which ends the hand."
    if needed := needed_to_go_out(table):
        return Answer(f"{needed}.", f"{how} Your side must have {needed}.")
    return Answer("No {canasta} is needed.", f"{how} Your side needs no {{canasta}}.")


def _ask(table: Table) -> Answer:
    if not table.has_partners:
        return _ALONE
    if table.rules["must_ask_partner"]:
        return Answer(
            "Yes, you must ask, and the answer binds you.",
            "You must ask your partner before going out, and do as they say.",
        )
    return Answer(
        "No. But if you ask, the answer binds you.",
        "Asking your partner before going out is optional. If you ask, you must do as they say.",
    )


def _ignored(table: Table) -> Answer:
    if not table.has_partners:
        return _ALONE
    cost = "costs {against_partner}" if table.rules["against_partner"] else "has no penalty"
    return Answer(
        f"The answer binds you. Ignoring it {cost}.", f"Going out after a no, or staying in after a yes, {cost}."
    )


def _concealed(table: Table) -> Answer:
    if "concealed" not in table.rules:
        return Answer("There is no bonus for it.", "Going out concealed earns no more than any other going out.")
    return Answer(
        "Going out with no earlier meld of your own: {concealed} in all.",
        "A player who goes out having made no earlier meld goes out concealed. "
        "That scores {concealed} in place of the {going_out}, not as well.",
    )


def _concealed_minimum(table: Table) -> Answer:
    if table.rules["concealed_needs_meld"]:
        return Answer("Yes.", "Even a player who goes out concealed must reach the initial meld.")
    return Answer(
        "Not if you drew from the stock.", "Going out concealed after drawing from the stock needs no initial meld."
    )


QUESTIONS = (
    Question(
        "go_out",
        Topic.GOING_OUT,
        "What do we need to go out?",
        "how many canastas to go out; when can I go out; without a canasta; must it be natural or mixed; end the hand",
        _needs,
        "Many tables of four need two canastas.",
    ),
    Question(
        "last_discard",
        Topic.GOING_OUT,
        "Must I discard when I go out?",
        "go out without a discard; need a discard to go out; meld all my cards; last card, final discard",
        Answer(
            "No, but you may.", "You may go out by melding every card, or by melding all but one and discarding that."
        ),
        "Some tables require a last discard.",
        classic=True,
    ),
    Question(
        "ask_partner",
        Topic.GOING_OUT,
        "Must I ask my partner before going out?",
        "partner; permission; may I go out; without asking",
        _ask,
        "Some tables make asking compulsory.",
        classic=True,
    ),
    Question(
        "ignore_partner",
        Topic.GOING_OUT,
        "What if I go against my partner's answer?",
        "partner said no or yes; go out anyway; ignore, refuse; binding; penalty",
        _ignored,
        "Friendly tables waive the penalty.",
        classic=True,
        in_rules=False,
    ),
    Question(
        "going_out_bonus",
        Topic.GOING_OUT,
        "What is the bonus for going out?",
        "points; how much is going out worth",
        Answer("{going_out}.", "The side that goes out scores a bonus of {going_out}."),
        "Some tables double it.",
    ),
    Question(
        "concealed",
        Topic.GOING_OUT,
        "What is going out concealed, and what is it worth?",
        "concealed; concealed bonus, points; whole hand at once, in one turn; 200 or 300",
        _concealed,
        "Some tables pay 500.",
    ),
    Question(
        "concealed_minimum",
        Topic.GOING_OUT,
        "Does going out concealed need the initial meld?",
        "minimum when concealed",
        _concealed_minimum,
        "Some tables require the minimum all the same.",
        needs="concealed_needs_meld",
    ),
    Question(
        "stock_out",
        Topic.GOING_OUT,
        "What happens when the stock runs out?",
        "no cards left to draw; deck is empty, gone, finished, exhausted; reshuffle the pile; nobody goes out",
        Answer(
            "The hand ends, and nobody has gone out.",
            "If the stock runs out, the hand is scored as it stands, with no bonus for going out.",
        ),
        "Many tables play on for as long as each player can take the last discard.",
        classic=True,
    ),
)
