"""How often the referee's search is right. Model-written and model-labelled; never tune the search on these."""

from scorekeeper.game.editions.tables import read_table
from scorekeeper.game.referee import search

ASKED = {
    "my husband wants to take the pile with a joker showing": "wild_on_top",
    "can the pack be picked up after a black trey": "black_three_on_top",
    "why is the deuce turned sideways in the pile": "frozen",
    "do I need two naturals when the discards are frozen": "take_frozen",
    "can I pick up with a single jack plus a wild": "take_unfrozen",
    "the discard matches our canasta, can I have the pile": "take_for_meld",
    "can I pick up the pile before opening": "take_unopened",
    "can I take only the top card": "take",
    "when does the freeze end": "thaw",
    "may I check what's in the pile": "look",
    "what do we need to lay down at 3200": "minimum",
    "when does the first meld become 120": "minimum",
    "can I combine sets to open": "several_melds",
    "does my partner have to open as well": "partner_opened",
    "do red treys help you reach the minimum": "bonuses_to_open",
    "how many twos are allowed in a set": "most_wilds",
    "can there be more wilds than naturals": "most_wilds",
    "can jokers make their own canasta": "wild_meld",
    "does suit matter": "sequence",
    "what's the difference between a clean and a dirty book": "canasta",
    "how many points for a pure canasta": "canasta_bonus",
    "can I keep adding to a canasta after seven": "add_to_canasta",
    "can I lay a card on my opponent's canasta": "whose_melds",
    "can I replace a wild card with a natural": "move",
    "do I get another card for a red three": "red_three",
    "how much for three red threes": "red_three_worth",
    "what's the penalty for holding a red 3": "red_three_held",
    "when do red threes go negative": "red_three_minus",
    "are black threes meldable": "meld_black_threes",
    "when am I allowed to go out": "go_out",
    "do I need permission to go out": "ask_partner",
    "what's the going out bonus": "going_out_bonus",
    "I laid my whole hand down in one go": "concealed",
    "what if there are no cards left to draw": "stock_out",
    "do we reshuffle": "stock_out",
    "how many points is an eight": "card_values",
    "what do we play up to": "winning",
    "how many cards does each player start with": "deal",
    "who deals": "first",
    "the dealer flipped a red three": "upcard",
}
OFF_TOPIC = [
    "how do I fix a flat tyre",
    "is the shop open",
    "who sang that song",
    "what's on television",
    "how do you play chess",
    "a pile of laundry",
    "how many miles to London",
    "turn on the lights",
    "blah blah",
    "credit card limit",
    "what day is it",
    "rules of cricket",
    "can I have some tea",
    "how tall is the king",
    "where are my glasses",
]


def main() -> None:
    found = {query: [ruling.question.key for ruling in search(query, read_table())] for query in [*ASKED, *OFF_TOPIC]}
    for label, places in (("first", 1), ("in the first three", 3)):
        right = sum(key in found[query][:places] for query, key in ASKED.items())
        print(f"Right ruling {label}: {right} of {len(ASKED)}")
    print(f"Other subjects that find nothing: {sum(not found[query] for query in OFF_TOPIC)} of {len(OFF_TOPIC)}")


if __name__ == "__main__":
    main()
