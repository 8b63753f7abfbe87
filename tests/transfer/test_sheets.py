"""The sheets that people already keep."""

import json

import pytest

from .sheets import COLUMNS, EUROPEAN, SCORES, by_columns, by_rows, export, imported, players, refused, scores, send

TEAMS = [["Ann", "Bo"], ["Cy", "Di"]]
SAME_MATCH = {
    "columns": COLUMNS,
    "rows": by_rows(),
    "no hand numbers": by_columns("Ann & Bo,Cy & Di", "{1},{2}"),
    "unheaded hand numbers": by_columns(",Ann and Bo,Cy + Di", "{0},{1},{2}"),
    "hands in words": by_columns("\tAnn / Bo\tCy / Di", "Hand {0}\t{1}\t{2}"),
    "sep line": "sep=|\n" + COLUMNS.replace(",", "|"),
    "old Mac line ends": COLUMNS.replace("\n", "\r"),
    "UTF-16": COLUMNS.encode("utf-16"),
    "quoted thousands": by_columns("Hand,Ann & Bo,Cy & Di", '{0},"{1:,}","{2:,}"'),
    "decimal commas": by_columns("Runde;Ann und Bo;Cy und Di", "{0};{1},00;{2},00"),
    "accountant's minus": COLUMNS.replace("-215", "(215)").replace(",0\n", ",-\n"),
    "notes": by_columns("Deal,Ann & Bo,Cy & Di,Notes", "{0},{1},{2},close"),
    "titles and a footer": "Canasta on Friday\nTarget,5000\n\n" + COLUMNS + "\nA good evening\n",
    "empty lines of a printed pad": COLUMNS + "5,,\n6,,\nTotal,5070,3215\nWinner,Ann & Bo,\n",
    "unlabelled total": COLUMNS + ",5070,3215\n",
    "a real minus sign": COLUMNS.replace("-", "−"),
    "a ruled line": COLUMNS.replace("\n", "\n---,---,---\n", 1),
    "a match called Final": by_rows().replace("1,2026", "Final,2026"),
    "date, match and hand first": by_rows("Date,Game,Hand,Team,Score", "2026-03-14,1,{hand},{side},{score}"),
    "subtotal": COLUMNS.replace("3,2140", "Subtotal,1140,2310\n3,2140"),
    "headings again on a new page": COLUMNS.replace("3,2140", "Hand,Ann & Bo,Cy & Di\n3,2140"),
    "score and total for each side": (
        "Hand,Ann & Bo,Total,Cy & Di,Total\n1,1355,1355,490,490\n2,-215,1140,1820,2310\n"
        "3,2140,3280,0,2310\n4,1790,5070,905,3215\n"
    ),
    "headings in two rows": (
        ",Ann & Bo,,Cy & Di,\nHand,Base,Count,Base,Count\n1,1100,255,400,90\n2,-100,-115,1500,320\n"
        "3,1800,340,100,-100\n4,1500,290,800,105\n"
    ),
    "hands across": "Team,Hand 1,Hand 2,Hand 3,Hand 4,Total\nAnn & Bo,1355,-215,2140,1790,5070\n"
    "Cy & Di,490,1820,0,905,3215\n",
    "hands across, latest first": "Team,R4,R3,R2,R1\nAnn & Bo,1790,2140,-215,1355\nCy & Di,905,0,1820,490\n",
    "a penalty under its hand": COLUMNS.replace("1,1355,490", "1,1455,490\nPenalty,100,"),
    "names in columns": by_columns("Hand,Team 1,Score 1,Team 2,Score 2", "{0},Ann & Bo,{1},Cy & Di,{2}"),
    "French rows": by_rows("Partie;Manche;Équipe;Points", "1;{hand};{side};{score}"),
    "bonus and cards": by_rows("Hand,Side,Bonus,Cards", "{hand},{side},300,{rest}"),
    "points off": by_rows("Hand,Side,Bonus,Melded,In hand", "{hand},{side},{rest},345,45"),
    "parts beside the score": by_rows("Hand,Side,Bonus,Cards,Score", "{hand},{side},300,{rest},{score}"),
    "rows with totals": by_rows() + "1,,Total,Ann & Bo,5070\n1,,Total,Cy & Di,3215\n",
    "rows with no hand numbers": by_rows("Team,Score", "{side},{score}"),
    "rows sorted by side": "Hand,Team,Score\n"
    + "\n".join(sorted(by_rows("", "{hand},{side},{score}").splitlines(), key=lambda line: line[2])),
    "a row a player": by_columns("Hand,Player,Score", "{0},Ann,{1}\n{0},Cy,{2}\n{0},Bo,{1}\n{0},Di,{2}"),
    "a column a player": by_columns("Hand,Ann,Cy,Bo,Di", "{0},{1},{2},{1},{2}"),
    "players and their sides": by_columns(
        "Hand,Team,Player,Score", "{0},We,Ann,{1}\n{0},We,Bo,{1}\n{0},They,Cy,{2}\n{0},They,Di,{2}"
    ),
}


@pytest.mark.parametrize("form", SAME_MATCH)
def test_every_way_of_writing_the_match_gives_the_same_match(api, form):
    (match,) = imported(api, SAME_MATCH[form])
    assert scores(match) == SCORES
    assert players(match) == TEAMS
    assert [side["total"] for side in match["sides"]] == [5070, 3215]
    assert (match["winner"], match["player_count"]) == (0, 4)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_accents_survive_and_the_total_row_is_no_hand(api, encoding):
    (match,) = imported(api, EUROPEAN.encode(encoding))
    assert players(match) == [["José", "Zoë"], ["Søren", "Di"]]
    assert scores(match) == SCORES


@pytest.mark.parametrize(
    "date",
    [
        *("2026-03-14", "14/03/2026", "3/14/26", "14.03.2026", "2026/3/14", "20260314", "46095", "14-Mar-26"),
        *('"Saturday, March 14th, 2026"', "14. März 2026", "14 de marzo de 2026", "3/14/2026 7:30 PM"),
    ],
)
def test_dates_in_any_spelling(api, date):
    (match,) = imported(api, by_rows().replace("2026-03-14", date))
    assert match["played_at"] == "2026-03-14"


def test_the_date_may_be_in_the_title_or_given(api):
    imported(api, "Canasta on 14 March 2026\nPrinted 2026-06-01\n" + COLUMNS, unused="ignore")
    matches = imported(api, COLUMNS, date="2025-12-25", alike="different")
    assert [each["played_at"] for each in matches] == ["2026-03-14", "2025-12-25"]


@pytest.mark.parametrize(
    "sheet",
    [
        COLUMNS + COLUMNS,
        COLUMNS + "Total,5070,3215\n" + COLUMNS.partition("\n")[2] + "Total,5070,3215\n",
        "Game 1\n" + COLUMNS + "\nGame 2\n" + COLUMNS,
        by_rows() + by_rows("", "2,2026-03-14,{hand},{side},{score}"),
        by_rows() + by_rows("", "1,2026-03-21,{hand},{side},{score}"),
        by_rows("Date,Team,Score", "2026-03-14,{side},{score}") + by_rows("", "2026-03-21,{side},{score}"),
    ],
)
def test_two_matches_that_look_alike_are_both_kept_and_the_sheet_twice_adds_nothing(api, sheet):
    assert [scores(match) for match in imported(api, sheet)] == [SCORES, SCORES]
    assert send(api, sheet).json == {"imported": 0, "updated": 0, "skipped": 2}


def test_matches_between_other_people_follow_on(api):
    rows = by_rows("Hand,Team,Score", "{hand},{side},{score}")
    later = rows.partition("\n")[2].replace("Ann & Bo", "Ed & Fay").replace("Cy & Di", "Gil & Hal")
    assert [players(match) for match in imported(api, rows + later)] == [TEAMS, [["Ed", "Fay"], ["Gil", "Hal"]]]


def test_a_match_that_runs_past_midnight_is_one_match(api):
    sheet = by_rows().replace("14,4,", "15,4,")
    assert [scores(match) for match in imported(api, sheet)] == [SCORES]


def test_single_names_are_players_and_we_and_they_are_not(api):
    imported(api, "Ann,Bo\n100,200\n")
    imported(api, "We,They\n105,205\n")
    imported(api, "Sharks,Jets\n110,210\n", names="sides")
    matches = imported(api, "Ann,Bo,Cy\n100,200,300\n", names="players")
    assert [match["player_count"] for match in matches] == [2, 4, 4, 3]
    assert [players(match) for match in matches] == [[["Ann"], ["Bo"]], [[], []], [[], []], [["Ann"], ["Bo"], ["Cy"]]]


def test_a_player_who_sat_a_match_out_is_not_in_it(api):
    matches = imported(api, "Game,Ann,Bo,Cy\n1,100,200,\n2,,300,400\n", ended="none")
    assert [players(match) for match in matches] == [[["Ann"], ["Bo"]], [["Bo"], ["Cy"]]]


def test_a_player_who_joins_late_in_a_long_history_is_not_left_out(api):
    early = "".join(f"{game},1,{5 * game},10,\n" for game in range(1, 400))
    assert (
        send(api, f"Game,Hand,Ann,Bo,Cy\n{early}400,1,5,10,15\n", ended="all", names="players").json["imported"] == 400
    )
    assert json.loads(export(api))["matches"][-1]["side_count"] == 3


def test_a_row_a_match_with_final_scores(api):
    sheet = "Team 1,Team 2,Score 1,Score 2\nAnn & Bo,Cy & Di,5070,3215\nAnn & Cy,Bo & Di,4000,5200\n"
    assert [(match["winner"], players(match)[0]) for match in imported(api, sheet)] == [
        (0, ["Ann", "Bo"]),
        (1, ["Ann", "Cy"]),
    ]


def test_totals_carried_forward_start_the_match(api):
    (match,) = imported(api, "Hand,We,They\nCarried forward,3280,2310\n4,1790,905\nTotal,5070,3215\n")
    assert [(side["start"], side["total"]) for side in match["sides"]] == [(3280, 5070), (2310, 3215)]


@pytest.mark.parametrize("edition", ["classic", "modern_american", "hand_and_foot", "samba", "bolivia", "cutthroat"])
def test_a_sheet_of_any_edition(api, edition):
    (match,) = imported(api, "Ann,Bo,Cy\n900,200,-300\n100,50,25\n", edition=edition, names="players")
    assert (match["edition"], [side["total"] for side in match["sides"]]) == (edition, [1000, 250, -275])


def test_a_sheet_that_names_its_edition_and_target_keeps_them(api):
    (match,) = imported(api, "Edition,Target,We,They\nSamba,12000,100,200\n", edition="classic", target="3000")
    assert (match["edition"], match["rules"]["target"]) == ("samba", 12000)


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        (COLUMNS.replace("2140", "21a0"), ["Row 4", "21a0", "Ann & Bo"]),
        (COLUMNS.replace("2140", "214.5"), ["Row 4", "214.5"]),
        (COLUMNS.replace("2140", "2,140"), ["Row 4", "comma"]),
        ("Hand,We,They,Notes\n1,1,355,490\n2,-215,820\n", ["Row 2", "comma"]),
        ("Hand,Side,Score\n1,We,1,355\n1,They,1,820\n", ["Row 2", "355", "comma"]),
        (COLUMNS.replace("2140", "500000"), ["Row 4", "too large"]),
        (COLUMNS.replace("2140", '"2140'), ["Row 4", "quotation mark"]),
        (COLUMNS.replace("3,2140", "2,2140"), ["Row 4", "hand 2 twice"]),
        (COLUMNS.replace("3,2140,0\n", ""), ["Row 4", "missing"]),
        (COLUMNS.replace("3,2140,0", "3,lots,none"), ["Row 4", "lots"]),
        (by_rows().replace("03-14,4", "02-30,4"), ["Row 8", "2026-02-30"]),
        (by_rows().replace("4,Cy & Di", "4,"), ["Row 9", "no side"]),
        ("Hand,Ann & Bo,Ann & Di\n1,5,5\n", ["Row 2", "two seats"]),
        ("Hand,Ann & Bo,Cy & Di\n", ["no scores"]),
        ("", ["empty"]),
        (b"PK\x03\x04\x14\x00\x06\x00\x08\x00[Content_Types].xml", ["cannot be opened", "CSV"]),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), ["cannot be opened", "CSV"]),
    ],
)
def test_an_error_names_the_row_and_nothing_is_stored(api, sheet, words):
    message = refused(api, sheet)["message"]
    assert [word for word in words if word not in message] == [], message


def test_a_fault_in_the_last_match_keeps_out_the_first(api):
    assert "Row 10" in refused(api, COLUMNS + COLUMNS.replace("905", "-905905"))["message"]
