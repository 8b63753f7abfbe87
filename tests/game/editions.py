"""The published rules, written out again for the tests. Nothing here comes from the product."""

VALUES = {"joker": 50, "A": 20, "2": 20}
VALUES |= dict.fromkeys(["K", "Q", "J", "10", "9", "8"], 10) | dict.fromkeys("76543", 5)
CLASSIC = {
    "packs": 2, "jokers": 4, "max_wilds": 3, "card_values": VALUES, "canastas_to_go_out": 1,
    "natural_canasta": 500, "mixed_canasta": 300, "wild_canasta": 0, "going_out": 100, "concealed": 200,
    "red_three": 100, "all_red_threes": 800, "red_threes_need": "meld", "red_three_held": 500,
}  # fmt: skip
SIX = CLASSIC | {"packs": 3, "jokers": 6, "canastas_to_go_out": 2, "five_red_threes": 1000, "all_red_threes": 1200}
SAMBA = CLASSIC | {
    "packs": 3, "jokers": 6, "max_wilds": 2, "canastas_to_go_out": 2, "samba_canasta": 1500, "going_out": 200,
    "concealed": None, "all_red_threes": 1000, "red_threes_need": "two_canastas", "red_three_held": 750,
}  # fmt: skip
BOLIVIA = SAMBA | {"wild_canasta": 2500, "samba_to_go_out": 1, "black_three_held": 100}
AMERICAN = CLASSIC | {
    "max_wilds": 2, "canastas_to_go_out": 2, "concealed": None, "sevens_canasta": 2500, "aces_canasta": 2500,
    "wild_canasta": 2000, "wild_jokers_canasta": 2500, "wild_twos_canasta": 3000,
}  # fmt: skip
HAND_AND_FOOT = CLASSIC | {
    "jokers": None, "canastas_to_go_out": 0, "natural_to_go_out": 2, "mixed_to_go_out": 2, "wild_to_go_out": 1,
    "wild_canasta": 1500, "concealed": None, "all_red_threes": None, "red_threes_need": "nothing",
    "red_three_held": 100,
}  # fmt: skip
KNEE = HAND_AND_FOOT | {
    "natural_to_go_out": 1, "mixed_to_go_out": 1, "sevens_to_go_out": 1, "fives_to_go_out": 1, "sevens_canasta": 5000,
    "fives_canasta": 3000, "wild_canasta": 2500, "going_out": 200, "seven_red_threes": 1000, "red_three_held": 500,
    "black_three_held": 100,
}  # fmt: skip

# By edition, players and sides.
STANDARD = {
    ("classic", 4, 2): CLASSIC,
    ("classic", 2, 2): CLASSIC | {"canastas_to_go_out": 2},
    ("classic", 3, 3): CLASSIC,
    ("classic", 5, 2): CLASSIC,
    ("classic", 6, 2): SIX,
    ("classic", 6, 3): SIX,
    ("cutthroat", 3, 3): CLASSIC,
    **{("modern_american", *seats): AMERICAN for seats in [(4, 2), (2, 2), (3, 3), (5, 2), (6, 2)]},
    **{("samba", *seats): SAMBA for seats in [(4, 2), (2, 2), (3, 3), (6, 2), (6, 3)]},
    **{("bolivia", *seats): BOLIVIA for seats in [(4, 2), (2, 2), (3, 3), (6, 2), (6, 3)]},
    **{
        ("hand_and_foot", players, sides): HAND_AND_FOOT | {"packs": players + 1}
        for players, sides in [(4, 2), (2, 2), (3, 3), (4, 4), (5, 5), (6, 2), (6, 3), (6, 6)]
    },
    **{
        ("hand_and_foot", *seats): HAND_AND_FOOT | {"packs": seats[0] + 1} for seats in [(7, 7), (8, 2), (8, 4), (8, 8)]
    },
    **{("hand_knee_and_foot", *seats): KNEE | {"packs": {4: 6, 6: 7}[seats[0]]} for seats in [(4, 2), (6, 2), (6, 3)]},
}
GAMES = list(STANDARD)

_ANY = {
    "natural_canasta": [700, 0], "mixed_canasta": [500], "going_out": [200], "perfect_cut": [100],
    "packs": [3, 4, 5], "jokers": [0, 6], "max_wilds": [1, 2, 3, 4, 5],
    "card_values": [{"8": 5, "9": 5}, {"A": 15}, {"joker": 20}, {"K": 13, "4": 4, "2": 25}, {"2": 10, "3": 20},
                    {"3": 0}, {"4": 0, "5": 0}, {"2": 0}, {"joker": 0, "3": 0}],
}  # fmt: skip
_THREES = {
    "wild_canasta": [1000], "red_three": [200], "all_red_threes": [1600], "all_red_threes_penalty": [400],
    "red_threes_need": ["meld", "canasta", "two_canastas", "nothing", "never"], "red_three_held": [300],
    "black_three_held": [0, 100],
}  # fmt: skip
_CLASSIC = _ANY | _THREES | {"early_black_threes": [True], "concealed": [500], "canastas_to_go_out": [1, 2]}
VARIATIONS = {
    "classic": _CLASSIC,
    "cutthroat": _CLASSIC,
    "modern_american": _ANY | {"jokers": [2, 4], "canastas_to_go_out": [1], "sevens_canasta": [3000]},
    "samba": _ANY | _THREES | {"samba_canasta": [1000]},
    "bolivia": _ANY | _THREES | {"samba_to_go_out": [0]},
    "hand_and_foot": _ANY | _THREES | {"packs": [4, 6, 10], "sevens_canasta": [1500], "wild_to_go_out": [0]},
    "hand_knee_and_foot": _ANY | _THREES | {"packs": [5, 10], "fives_to_go_out": [0], "seven_red_threes": [None]},
}


def name(game):
    return "-".join(map(str, game))
