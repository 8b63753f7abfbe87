"""Sheets as families keep them, each with the result that its keeper would give."""

import pytest

from scorekeeper.game.match.summary import summarise

from .sheets import asked, imported, outcomes, players, scores, stored

A_ROW_A_GAME = """Date,Ann & Bob,Cy & Di,Winner
3/14/2026,5230,3410,Ann & Bob
3/14/2026,4100,5620,Cy & Di
3/28/2026,5050,4800,Ann & Bob
"""


def lines(text):
    return text.replace("|", "\n")


def test_a_score_in_two_columns_is_added_up(api):
    sheet = lines(
        "game,round,player,score_books,score_cards|1,1,Ida,800,100|1,1,Oz,700,450|1,2,Ida,500,120|1,2,Oz,500,300|"
        "1,3,Ida,300,90|1,3,Oz,300,210|1,4,Ida,600,150|1,4,Oz,600,240"
    )
    assert outcomes(imported(api, sheet, edition="hand_and_foot")) == [("Oz", [2660, 3300])]


def test_a_teams_number_is_no_player(api):
    sheet = lines(
        "GameID,Round,TeamID,TeamName,Points|1,1,1,Ida & Oz,2600|1,1,2,Pia & Rex,900|1,2,1,Ida & Oz,2500|"
        "1,2,2,Pia & Rex,1100"
    )
    asked(api, sheet, "columns", "TeamID", "columns=match,hand,ignore,side,score")
    (match,) = imported(api, sheet, columns="match,hand,ignore,side,score")
    assert (players(match), outcomes([match])) == ([["Ida", "Oz"], ["Pia", "Rex"]], [("Ida & Oz", [5100, 2000])])


@pytest.mark.parametrize(("target", "second"), [("last", [5500, 3400]), ("5000", [5200, 1500]), ("6000", [5500, 3400])])
def test_games_of_four_hands_are_finished_as_their_winner_rows_say(api, target, second):
    sheet = lines(
        "Date,Hand,Ann & Bob,Cy & Di|"
        "3/14/2026,1,855,490|,2,-215,1120|,3,1200,600|,4,900,1300|,Total,2740,3510|,Winner,,Cy & Di|"
        "3/21/2026,1,2500,300|,2,1600,800|,3,1100,400|,4,300,1900|,Total,5500,3400|,Winner,Ann & Bob,|"
        "3/28/2026,1,1500,700|,2,600,800|,3,1100,400|,4,1300,900|,Total,4500,2800|,Winner,Ann & Bob,"
    )
    asked(api, sheet, "target", "Row 11", "5,200")
    found = imported(api, sheet, target=target)
    assert outcomes(found) == [("Cy & Di", [2740, 3510]), ("Ann & Bob", second), ("Ann & Bob", [4500, 2800])]


def test_final_scores_are_no_hands_and_set_no_record(api, db):
    found = imported(api, A_ROW_A_GAME)
    assert outcomes(found) == [("Ann & Bob", [5230, 3410]), ("Cy & Di", [4100, 5620]), ("Ann & Bob", [5050, 4800])]
    assert [(match["played_at"], match["hands"]) for match in found] == [(f"2026-03-{day}", []) for day in (14, 14, 28)]
    claims = [
        [summary[key] for key in ("best_hand", "comeback", "length")] for summary in map(summarise, stored(db, api))
    ]
    assert claims == [[None] * 3] * 3


def test_winners_and_losers(api):
    sheet = lines(
        "Date,Winners,Score,Losers,Score|3/14/2026,Ann & Bob,5230,Cy & Di,3410|3/21/2026,Bob & Di,5620,Ann & Cy,4100|"
        "3/28/2026,Ann & Bob,5050,Cy & Di,4800"
    )
    asked(api, sheet.replace("4100", "5700"), "winners", "Row 3", "Bob & Di", "5,700")
    found = imported(api, sheet)
    assert outcomes(found) == [("Ann & Bob", [5230, 3410]), ("Bob & Di", [5620, 4100]), ("Ann & Bob", [5050, 4800])]
    assert players(found[1]) == [["Bob", "Di"], ["Ann", "Cy"]]


@pytest.mark.parametrize(
    "sheet",
    [
        ",We,They|Base,1100,1400|Count,255,290|Total,1355,1690|Base,1500,1300|Count,400,520|Total,3255,3510|"
        "Base,1800,1400|Count,-60,420|Total,4995,5330",
        ",We,They|Base,1100,1400||Count,255,290|Base,1500,1300|Count,400,520|Base,1800,1400|Count,-60,420",
        "Hand,,We,They|1,Base,1100,1400|,Count,255,290|,Score,1355,1690|2,Base,1500,1300|,Count,400,520|"
        ",Score,1900,1820|3,Base,1800,1400|,Count,-60,420|,Score,1740,1820",
        ",We,They|Hand 1|Base,1000,1400|Red 3s,100,0|Count,255,290|Hand 2|Base,1500,1300|Count,400,520|"
        "Hand 3|Base,1800,1400|Count,0,420|In hand,60,0",
    ],
)
def test_base_and_count_rows_make_one_hand(api, sheet):
    (match,) = imported(api, lines(sheet))
    assert scores(match) == [[1355, 1690], [1900, 1820], [1740, 1820]]
    assert outcomes([match]) == [("They", [4995, 5330])]


def test_hands_across_the_page(api):
    sheet = lines(
        "Date,Team,Hand 1,Hand 2,Hand 3,Hand 4,Total|3/14/2026,Ann & Bob,1355,-215,2000,900,4040|"
        "3/14/2026,Cy & Di,490,1820,1500,1300,5110|3/21/2026,Ann & Bob,2500,1600,1000,,5100|"
        "3/21/2026,Cy & Di,490,820,1820,,3130"
    )
    found = imported(api, sheet)
    assert outcomes(found) == [("Cy & Di", [4040, 5110]), ("Ann & Bob", [5100, 3130])]
    assert [len(match["hands"]) for match in found] == [4, 3]


def test_a_side_follows_its_players_however_they_were_paired(api):
    (match,) = imported(api, lines("Hand,Ann/Bob,Margret and Dick|1,2500,490|2,1600,820|3,1000,1820"))
    assert players(match) == [["Ann", "Bob"], ["Margret", "Dick"]]
    exported = api.get("/api/export").json["matches"][0]
    assert [side["name"] for side in exported["sides"]] == ["", ""]  # so a side is called by its players' present names


@pytest.mark.parametrize("second", ["March 21 2026", "21-Mar-26", "Game 2 - 21/03/2026"])
def test_a_date_above_each_game(api, second):
    heading = "Hand,Ann & Bob,Cy & Di"
    sheet = lines(
        f'Smith family canasta|"Saturday, March 14, 2026"|{heading}|1,2500,490|2,1600,820|3,1000,1820|Total,5100,3130||'
        f"{second}|{heading}|1,500,2490|2,600,2820|Total,1100,5310||"
        f"Easter 2026|{heading}|1,700,2490|2,600,2820|Total,1300,5310"
    )
    asked(api, sheet, "date", "Easter 2026")
    found = imported(api, sheet, date="2026-04-05")
    assert [(each["played_at"], each["note"]) for each in found] == [
        ("2026-03-14", ""),
        ("2026-03-21", ""),
        ("2026-04-05", "Easter 2026"),
    ]


def test_a_second_game_headed_by_other_names(api):
    sheet = lines("Hand,Ann & Bob,Cy & Di|1,3500,490|2,1600,300|Hand,Ann & Cy,Bob & Di|1,900,3000|2,100,2500")
    assert outcomes(imported(api, sheet)) == [("Ann & Bob", [5100, 790]), ("Bob & Di", [1000, 5500])]


@pytest.mark.parametrize("names", [",Ann & Bob,Cy & Di", ",Ann,Cy|,Bob,Di", "Players,Ann/Bob,Cy/Di"])
def test_players_under_we_and_they(api, names):
    (match,) = imported(api, lines(f"Hand,We,They|{names}|1,3500,490|2,1600,300"))
    assert (players(match), scores(match)) == ([["Ann", "Bob"], ["Cy", "Di"]], [[3500, 490], [1600, 300]])


@pytest.mark.parametrize(
    ("row", "cell"),
    [
        ("Games won,1,0", "Games won"),
        ("Stakes,10,5", "Stakes"),
        ("Played 14 March 2026", "14 March"),
        ("Ann dealt twice", "Ann"),
        ("Game 2: we got 5100", "5100"),
        ("So far,250,100", "250"),
    ],
)
def test_a_stray_row_is_left_out_only_with_the_users_say(api, row, cell):
    sheet = lines(f"Hand,Ann & Bob,Cy & Di|1,3500,490|2,1600,300|{row}")
    asked(api, sheet, "unused", "Row 4", cell)
    assert outcomes(imported(api, sheet, rows="4:ignore")) == [("Ann & Bob", [5100, 790])]


def test_a_row_can_be_given_another_role(api):
    sheet = lines("Hand,We,They|So far,3000,1000|1,900,490|Last one,1600,300")
    (match,) = imported(api, sheet, rows="2:start,4:hand", figures="hands")
    assert (scores(match), outcomes([match])) == ([[900, 490], [1600, 300]], [("We", [5500, 1790])])


@pytest.mark.parametrize(("answer", "second"), [("all", "We"), ("earlier", None)])
def test_games_that_stop_short_of_the_target(api, answer, second):
    sheet = lines("We,They|500,490|600,820|Game 2|700,100|300,200")
    asked(api, sheet, "ended", "Row 3", "1,310", "5,000", figures="hands")
    found = imported(api, sheet, ended=answer, figures="hands")
    assert outcomes(found) == [("They", [1100, 1310]), (second, [1000, 300])]
    assert [match["rules"]["target"] for match in found] == [5000, 5000]


def test_a_game_that_follows_straight_on_is_not_lost(api):
    sheet = lines("We,They|2000,490|1600,820|1500,100|300,2400|100,1000|900,1700")
    asked(api, sheet, "breaks", "Row 5")
    assert outcomes(imported(api, sheet, breaks="match")) == [("We", [5100, 1410]), ("They", [1300, 5100])]


def test_final_scores_below_the_target_are_asked_about(api):
    sheet = lines("Date,We,They|2026-03-14,3400,2900|2026-03-14,3000,3000")
    asked(api, sheet, "figures", "final score")
    assert [match["status"] for match in imported(api, sheet, figures="finals")] == ["won", "drawn"]


def test_an_evenings_large_hands_are_not_taken_for_games(api):
    sheet = lines("Date,We,They|2026-03-14,5230,3410|2026-03-14,4100,6620|2026-03-14,7005,990|2026-03-14,1005,5990")
    asked(api, sheet, "figures", "final score")
    assert outcomes(imported(api, sheet, figures="hands", edition="hand_and_foot")) == [("We", [17340, 17010])]


@pytest.mark.parametrize(
    ("sheet", "option", "cell", "answer"),
    [
        ("Hand,Team,Canastas,Cards|1,We,2,900|1,They,0,100|2,We,0,100|2,They,0,50", "columns", "Canastas", "unused"),
        ("Team,Meld,Base,Count|We,50,800,100|They,50,0,100|We,90,0,100|They,50,0,50", "columns", "Meld", "unused"),
        (",We,They|Meld,50,50|Base,800,0|Count,100,100|Meld,90,50|Base,0,0|Count,100,50", "unused", "Meld", "unused"),
        ("We,They|900,100|100,50|2,0", "unused", "Row 4", "unused"),
        ("Hand,We,They|1,900,100|2,100,50|Points,2,0", "unused", "Points", "unused"),
        ("Hand,We,They,,Target 8500|1,900,100|2,100,50", "unused", "8500", "unused"),
        ("Hand,We,They|1,900,100|2,100,50|Score,1000,150", "sums", "1,000", "sums"),
    ],
)
def test_counts_initial_melds_and_sums_are_not_added_in_as_points(api, sheet, option, cell, answer):
    asked(api, lines(sheet), option, cell)
    (match,) = imported(api, lines(sheet), ended="all", **{answer: "totals" if answer == "sums" else "ignore"})
    assert scores(match) == [[900, 100], [100, 50]]


def test_the_winner_of_each_hand_does_not_finish_the_match(api):
    sheet = lines("Hand,We,They,Winner|1,500,300,We|2,100,600,They|3,400,300,We")
    assert outcomes(imported(api, sheet)) == [(None, [1000, 1200])]


def test_a_dash_for_a_winner_does_not_finish_the_match(api):
    assert outcomes(imported(api, lines("Hand,We,They|1,500,300|2,100,600|Winner,-,-"))) == [(None, [600, 900])]


def test_a_row_for_each_side_of_each_game(api):
    sheet = lines(
        "Game,Player 1,Player 2,Score,Result|1,Ann,Bo,5100,W|1,Cy,Di,3000,L|2,Ann,Cy,900,Lost|2,Bo,Di,5500,Won"
    )
    assert outcomes(imported(api, sheet)) == [("Ann & Bo", [5100, 3000]), ("Bo & Di", [900, 5500])]
