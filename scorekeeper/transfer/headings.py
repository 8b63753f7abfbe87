"""The words that people use on their sheets, in English and the common European languages."""

import re
from functools import lru_cache

from ..game.editions import EDITIONS
from ..game.problems import Malformed
from ..game.words import listed, quoted
from .dates import bare

# By the role that a column has under such a heading. A "part" is added into the score, unless there is a whole one.
_HEADINGS = {
    "match": "match, game, session, spiel, partie, partida, partita, jogo, spel, spil, wedstrijd, potje, kamp",
    "date": "date, day, played, played on, played at, when, date played, game date, match date, timestamp, date time, "
    "datum, tag, jour, fecha, dia, data, dato",
    "hand": "hand, hands, round, rounds, deal, rnd, rd, runde, manche, donne, main, tour, mano, ronda, giro, smazzata, "
    "mao, rodada, ronde, omgang, giv",
    "number": "#, no, nr, n, num, number, nummer, numero, index, row",
    "side": "side, team, pair, partnership, partners, couple, players, team name, side name, mannschaft, paar, partei, "
    "equipe, equipo, pareja, squadra, coppia, dupla, equipa, ploeg, koppel, lag, hold",
    "player": "player, name, names, player name, who, spieler, joueur, nom, jugador, nombre, giocatore, nome, jogador, "
    "speler, naam, spelare, spiller, navn, namn",
    "score": "score, scores, points, pts, hand score, round score, hand total, round total, net, punkte, ergebnis, "
    "puntos, puntuacion, puntaje, punti, punteggio, pontos, pontuacao, punten, poang, poeng, point",
    "part": "bonus, bonuses, base, basic, base score, basic score, bonus points, cards, count, card count, "
    "card points, meld, melds, melded, meld points, books, canastas, red 3s, red threes, going out, karten, pramien, "
    "primes, cartes, cartas, carte, kaarten",
    "minus": "in hand, cards in hand, left in hand, held, penalty, penalties, minus, deductions, abzug, strafe, malus",
    "total": "total, totals, running, running total, running score, cumulative, cumulative score, total score, "
    "total points, subtotal, sub total, grand total, final, final score, sum, summe, gesamt, stand, endstand, "
    "zwischensumme, totaux, cumul, suma, totales, acumulado, totale, somma, soma, totaal, totalt, summa, i alt",
    "start": "start, starting total, starting score, carried forward, brought forward, carried over, ubertrag, report",
    "note": "note, notes, comment, comments, remark, remarks, memo, notiz, notizen, bemerkung, bemerkungen, kommentar, "
    "remarque, remarques, commentaire, nota, notas, comentario, comentarios, opmerking, opmerkingen",
    "place": "place, where, venue, location, host, ort, lieu, lugar, luogo, local, plaats",
    "edition": "edition, variant",
    "target": "target, goal, played to, ziel, objectif, objetivo",
    "winner": "winner, winners, won, won by, winning team, result, sieger, gewinner, gagnant, gagnants, ganador, "
    "ganadores, vincitore, vincitori, vencedor, winnaar, vinnare, vinder",
    "loser": "loser, losers, losing team, verlierer, perdant, perdants, perdedor, perdedores, perdente, verliezer",
    "other": "dealer, table, time, id, out, went out, initial meld, minimum, year, lead, leader, diff, difference, "
    "margin, average, games won, wins, games, geber, tisch, donneur, differenz, diferencia",
}
_ROLES = {word: role for role, words in _HEADINGS.items() for word in words.split(", ")}
_NO_ONE = re.compile(
    r"(?:we|us|they|them|wir|ihr|sie|nous|vous|eux|nosotros|ellos|noi|voi|loro|nos|eles|wij|zij|vi|de|dem|home|away"
    r"|n ?s|e ?w|north south|east west|[a-f1-6])"
)
_BETWEEN_PLAYERS = re.compile(r"\s*[&/+,]\s*|\s+(?:(?i:and|und)|et|y|e|en|og|och)\s+")


@lru_cache(maxsize=256)
def plain(text: str) -> str:
    """Words only: "Running_Total:" and "RunningTotal" are both "running total"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", text[:200])
    return " ".join(re.findall(r"[^\W_]+|#", bare(spaced)))


@lru_cache(maxsize=1024)
def role_of(text: str) -> str:
    """Of a whole heading or label, or "" for one that is not known."""
    words = re.sub(r" (#|no|nr|num|number|id)$", "", plain(re.sub(r"\s*[(\[].*", "", text[:200])))
    return _ROLES.get(plain(text)) or _ROLES.get(words, "")


def role_and_owner(heading: str) -> tuple[str, str]:
    """Takes "Ann & Bo bonus" or "Score 2" apart. The owner is whose column it is."""
    if _ROLES.get(plain(heading)):
        return role_of(heading), ""
    words = list(re.finditer(r"[^\s_:()\[\]-]+", re.sub(r"(?<=[a-z])(?=\d$)", " ", heading[:300])))
    text = words[0].string if words else ""
    for size in (3, 2, 1):
        if len(words) > size:
            for word, owner in (
                (text[words[-size].start() :], text[: words[-size - 1].end()]),
                (text[: words[size - 1].end()], text[words[size].start() :]),
            ):
                role = _ROLES.get(plain(word))
                if role in ("score", "part", "minus", "total", "start"):
                    other = role_of(owner)  # in "Bonus total" or "Team score", the other word is no name
                    named = other in ("", "winner", "loser")
                    return other if other in ("part", "minus") else role, owner.strip("()[]") if named else ""
    return role_of(heading), ""


def without_side_word(name: str) -> str:
    """Makes "Team 1" and "1" the same."""
    first, _, rest = plain(name).partition(" ")
    return rest.removesuffix(" name") if rest and _ROLES.get(first) in ("side", "player") else plain(name)


def is_nobody(name: str) -> bool:
    """We, They, Team 1 and the like."""
    return bool(_NO_ONE.fullmatch(without_side_word(name))) or without_side_word(name) != plain(name)


@lru_cache(maxsize=256)
def players_in(name: str) -> list[str]:
    """Two to four names, if that is what a side is called."""
    players = list(filter(None, _BETWEEN_PLAYERS.split(name[:1000])))
    return players if len(players) in (2, 3, 4) and not _NO_ONE.fullmatch(plain(name)) else []


def find_edition(name: str) -> str:
    words = plain(name.replace("&", " and ")).removesuffix(" canasta")
    return next((key for key, edition in EDITIONS.items() if words in (plain(key), plain(edition.name))), "")


def edition_named(name: str) -> str:
    if key := find_edition(name):
        return key
    raise Malformed(f"{quoted(name)} is not one of {listed((each.name for each in EDITIONS.values()), 'or')}.")
