"""Players' words, reduced to the referee's own. Questions and queries both pass through here."""

import re
import unicodedata

# Tried in this order at each place in the text, so a phrase comes before its words.
_SAYINGS = {
    r"red (3|three|trey|tray)s?|(3|three)s? of (hearts|diamonds)": "redthree three",
    r"black (3|three|trey|tray)s?|(3|three)s? of (clubs|spades)": "blackthree three",
    r"(3|three)(?= (card|wild|joker|deuce|player|people|natural|ace|king|seven|of a))": "trio",
    r"3s?|threes?|treys?": "three",
    r"(?<=\ba )(2|two)(?! (player|person|hand))|2s|twos|deuces?|duces?": "deuce wild",
    r"jokers?": "joker wild",
    r"wild ?cards?|wilds": "wild",
    r"2": "two",
    r"7s?": "seven",
    r"(king|queen|jack|ten|nine|five)s?|(eight|four|[45689]|10)s|sixes|(face|picture) cards?": "rank",
    r"(draw|stock) (pile|deck)|stock ?pile|talon": "stock",
    r"(runs?|ran|running|used) (out|up)( of)?|no more": "exhausted",
    r"packs|decks": "deck",
    r"discards? (pile|pack|stack)|discards|piles?|pack|pot|kitty|stack|heap": "pile",
    r"(go|goes|going|gone|went|get|gets|getting) out": "goout",
    r"(go|goes|going|gone|went|come|comes|coming|get|getting) down|open(s|ed|ing)?"
    r"|(initial|first|opening|minimum) melds?|minimums?": "open",
    r"(lay|lays|laying|laid|put|puts|putting) (\w+ )?down|melds?|melded|melding|sets?": "meld",
    r"pick(s|ed|ing)? (\w+ )?up|pickup|pick(s|ed|ing)?|took|taken|grab(s|bed)?|claim": "take",
    r"get(?= (a|the) (\w+ )?(pile|pack))": "take",
    r"(not|isnt) frozen|unfrozen": "unfrozen",
    r"freez(e|es|ing)|frozen?|locked": "frozen",
    r"(throw|throws|threw|thrown|throwing|toss|tossed)( away| out)?": "discard",
    r"(red|pure) (canasta|book)s?": "natural canasta",
    r"black (canasta|book)s?": "mixed canasta",
    r"clean|pure|naturals": "natural",
    r"dirty|impure|unnatural": "mixed",
    r"books?|canastas": "canasta",
    r"hidden|blind": "concealed",
    r"team ?mates?|partners": "partner",
    r"other (side|team)s?|opponents?|opposition": "opponent",
    r"teams?|partnerships?": "side",
    r"how many points|how much|points?|values?|worth": "worth",
    r"how many": "howmany",
    r"havent|hasnt|hadnt|didnt|never|not|without": "without",
    r"have to|has to|got to|required?": "must",
    r"everything": "all card",
    r"drew|drawn": "draw",
    r"dealt": "deal",
    r"won|winner": "win",
    r"held": "hold",
    r"hearts|diamonds|clubs|spades|suits": "suit",
    r"people|persons?|handed": "player",
    r"maximum|max|most": "limit",
}
_SAYING = re.compile(r"\b(?:" + "|".join(f"(?P<s{place}>{way})" for place, way in enumerate(_SAYINGS)) + r")\b")
_MEANINGS = {f"s{place}": meaning for place, meaning in enumerate(_SAYINGS.values())}
SPOKEN = frozenset(re.findall(r"[a-z]{4,}", " ".join(_SAYINGS)))

_FILLER = """a about actually allow allowed am an and any anybody anyone are as at be been being but by can cannot
cant could did do does doesnt doing dont even ever for from get gets got had happen happens has have having he her
hers hey him his how i id if ill im in into is isnt it its ive just know let lets like may me mean meaning means might
mine my now of off ok okay on or our ours please really referee rule rules s she should so some somebody someone t
tell than that thats the their them then there theres these they think this those to us was we were weve what whats
when whens where whether which while why will with would you your yours dad mom mum husband wife grandma grandpa
sister brother says thinks"""
FILLER = frozenset(_FILLER.split())

_ONLY_AT_CARDS = re.compile(r"canasta|meld|pile|discard|joker|deuce|trey|samba")
_OF_THE_GAME = frozenset({"canasta", "meld", "pile", "wild", "three", "goout", "concealed", "card", "open", "stock"})
# These tell two rulings apart, but find nothing by themselves.
WEAK = frozenset({"howmany", "without", "must", "who", "need", "make", "use", "go", "up", "all", "no", "one", "two"})


def plain_words(text: str) -> list[str]:
    """Lower-case letters and digits only, so nothing that was typed can be FTS syntax."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", re.sub(r"['’\u0300-\u036f]|(?<=\d),(?=\d{3})", "", letters))


def terms(words: list[str]) -> list[str]:
    said = _SAYING.sub(lambda found: _MEANINGS[found.lastgroup or ""], " ".join(words))
    return [word for word in said.split() if word not in FILLER]


def about_the_game(words: list[str], telling: set[str], strange: int) -> bool:
    """`telling` are the query's terms that some question has, and `strange` counts those that no ruling has."""
    if not strange or any(map(_ONLY_AT_CARDS.match, words)):
        return bool(telling)
    return len(telling) >= 2 and bool(telling & _OF_THE_GAME) and len(telling) >= strange
