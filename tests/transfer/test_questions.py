"""What a sheet leaves open is asked, naming the row, the value and the option that settles it."""

import pytest

from .sheets import COLUMNS, MISADDED, RUNNING, SCORES, asked, by_columns, by_rows, imported, players, refused, scores

GOES_ON = COLUMNS + "5,200,2400\n"


def test_a_misadded_total_must_be_seen_and_accepted(api):
    asked(api, MISADDED, "totals", "Row 6", "5,070", "4,770")
    assert scores(imported(api, MISADDED, totals="ignore")[0]) == SCORES


@pytest.mark.parametrize("label", ["Plus 3", "Red 3", "Extra 3"])
def test_a_number_after_an_unknown_word_is_no_hand_number(api, label):
    sheet = f"Hand,We,They\nH1,1355,490\nRound 2,900,820\n{label},300,100\n"
    assert "Row 4" in refused(api, sheet, ended="none")["message"]
    assert scores(imported(api, sheet, ended="none", rows="4:hand")[0]) == [[1355, 490], [900, 820], [300, 100]]


def test_a_column_of_totals_is_checked_too(api):
    asked(api, "Hand,We,Total,They,Total\n1,100,100,50,50\n2,200,350,5,55\n", "totals", "Row 3", "300", "350")


@pytest.mark.parametrize(("order", "day"), [("dmy", "2026-04-03"), ("mdy", "2026-03-04")])
def test_a_date_that_could_be_either(api, order, day):
    sheet = by_rows().replace("2026-03-14", "03/04/2026")
    asked(api, sheet, "dates", "Row 2", "03/04/2026", "3 April 2026", "4 March 2026")
    assert imported(api, sheet, dates=order)[0]["played_at"] == day


def test_one_plain_date_settles_the_others(api):
    matches = imported(api, "Game,Date,We,They\n1,03/04/2026,5,10\n2,03/25/2026,15,20\n", ended="none")
    assert [match["played_at"] for match in matches] == ["2026-03-04", "2026-03-25"]


@pytest.mark.parametrize(
    ("target", "winner", "totals"),
    [("10000", None, [5270, 5615]), ("last", 1, [5270, 5615]), ("5000", 0, [5070, 3215])],
)
def test_a_match_that_goes_on_past_the_target(api, target, winner, totals):
    asked(api, GOES_ON, "target", "Row 6", "5,070", "5,000")
    (match,) = imported(api, GOES_ON, target=target)
    assert (match["winner"], [side["total"] for side in match["sides"]], len(match["hands"])) == (winner, totals, 5)


@pytest.mark.parametrize("sheet", [RUNNING, RUNNING + "Total,5070,3215\n"])
def test_running_totals_are_asked_about(api, sheet):
    asked(api, sheet, "figures", "Row 5", "5,070")
    assert scores(imported(api, sheet, figures="running")[0]) == SCORES


def test_running_totals_of_an_unfinished_match_are_asked_about(api):
    sheet = RUNNING.removesuffix("4,5070,3215\n")
    asked(api, sheet, "figures", "Row 4", "3,280")
    assert imported(api, sheet, figures="hands")[0]["sides"][0]["total"] == 5775


@pytest.mark.parametrize(
    ("rows", "hands"),
    [
        ("450,320\n980,765\n1410,1300", [[450, 320], [530, 445], [430, 535]]),
        ("120,80\n235,190", [[120, 80], [115, 110]]),
        ("855,490\n640,1310\n1780,1210\n2570,2115", [[855, 490], [-215, 820], [1140, -100], [790, 905]]),
    ],
)
def test_running_totals_are_asked_about_however_small_and_though_they_dip(api, rows, hands):
    asked(api, f"We,They\n{rows}", "figures", "running total")
    assert scores(imported(api, f"We,They\n{rows}", figures="running")[0]) == hands


def test_rising_hands_that_a_total_bears_out_are_not_asked_about(api):
    (match,) = imported(api, "Hand,We,They\n1,1450,320\n2,1680,765\n3,1910,1300\nTotal,5040,2385\n")
    assert match["winner"] == 0


def test_an_unlabelled_total_that_one_side_misadded_is_no_hand(api):
    sheet = "We,They\n855,490\n215,820\n640,100\n1700,1410\n"
    asked(api, sheet, "sums", "Row 5", "1,410")
    asked(api, sheet, "totals", "1,710", "1,700", sums="totals")
    assert len(imported(api, sheet, sums="totals", totals="ignore", ended="all")[0]["hands"]) == 3
    assert len(imported(api, sheet, sums="totals", rows="5:hand", figures="hands")[0]["hands"]) == 4


def test_a_third_column_of_scores_may_be_no_player(api):
    sheet = "Hand,Ann,Bo,Ahead by\n1,1355,490,865\n2,-215,1820,1170\n3,2140,0,970\n4,1790,905,1855\n"
    asked(api, sheet, "names", "Ahead by")
    assert scores(imported(api, sheet, columns="hand,score1,score2,ignore")[0]) == SCORES


def test_a_figure_in_an_otherwise_empty_column_is_not_dropped(api):
    asked(api, ",,,Bo starts 300 behind\n" + COLUMNS, "unused", "Row 1", "300")


def test_final_scores_across_the_page_are_not_cut_down_to_the_first(api):
    sheet = "Player,Game 1,Game 2\nMum,5230,1100\nDad,2410,5620\n"
    asked(api, sheet, "figures", "Give each game a row", columns="side,across,across", figures="finals")


def test_a_target_of_last_ends_only_a_match_that_goes_on_after_a_win(api):
    sheet = GOES_ON + COLUMNS.partition("3,2140")[0]
    assert [match["winner"] for match in imported(api, sheet, target="last")] == [1, None]


def test_a_heading_that_says_running_total_is_asked_about(api):
    sheet = "Side,Running total\nWe,100\nThey,50\nWe,300\nThey,40\n"
    asked(api, sheet, "figures", "Running total")
    assert scores(imported(api, sheet, figures="running")[0]) == [[100, 50], [200, -10]]


def test_a_paper_pad_with_a_total_under_each_hand(api):
    sheet = "We,They\n1355,490\n-215,1820\n1140,2310\n2140,0\n3280,2310\n1790,905\n5070,3215\n"
    asked(api, sheet, "sums", "Row 4", "1,140")
    assert scores(imported(api, sheet, sums="totals")[0]) == SCORES


def test_a_game_may_be_a_hand(api):
    sheet = COLUMNS.replace("Hand", "Game")
    asked(api, sheet, "columns", "Game", "a hand?")
    assert scores(imported(api, sheet, columns="hand,score1,score2")[0]) == SCORES


def test_a_missing_score(api):
    sheet = COLUMNS.replace(",0\n", ",\n")
    asked(api, sheet, "blanks", "Row 4", "Cy & Di")
    assert scores(imported(api, sheet, blanks="zero")[0]) == SCORES


def test_columns_that_may_or_may_not_be_part_of_the_score(api):
    sheet = by_rows("Hand,Side,Bonus,Score", "{hand},{side},300,{rest}")
    asked(api, sheet, "columns", "Row 2", "Bonus", "columns=hand,side,ignore,score")
    assert scores(imported(api, sheet, columns="hand,side,score,score")[0]) == SCORES


def test_a_column_of_other_figures_is_not_taken_for_a_third_side(api):
    sheet = by_columns("Hand,Ann & Bo,Cy & Di,Minutes", "{0},{1},{2},2{0}")
    asked(api, sheet, "columns", "Minutes", "21")
    assert scores(imported(api, sheet, columns="hand,score1,score2,ignore")[0]) == SCORES


def test_headings_in_an_unknown_language(api):
    sheet = by_rows("Kolo,Drużyna,Wynik", "{hand},{side},{score}")
    assert scores(imported(api, sheet)[0]) == SCORES


def test_four_players_with_scores_of_their_own(api):
    sheet = "Ann,Cy,Bo,Di\n100,200,300,450\n"
    asked(api, sheet, "partners", "Row 2", "4 sides")
    (match,) = imported(api, sheet, partners="opposite")
    assert (players(match), scores(match)) == ([["Ann", "Bo"], ["Cy", "Di"]], [[400, 650]])
    assert scores(imported(api, sheet, edition="hand_and_foot", names="players")[1]) == [[100, 200, 300, 450]]


def test_partners_with_different_scores(api):
    sheet = "Team,Player,Score\nWe,Ann,100\nWe,Bo,300\nThey,Cy,200\nThey,Di,200\n"
    asked(api, sheet, "partners", "Row 2", "Ann and Bo")
    assert scores(imported(api, sheet, partners="add")[0]) == [[400, 400]]


@pytest.mark.parametrize(("answer", "count"), [("match", 2), ("same", 1)])
def test_a_new_date_before_anyone_has_won(api, answer, count):
    sheet = "Date,We,They\n2026-03-14,900,200\n2026-03-21,300,400\n"
    asked(api, sheet, "breaks", "Row 3", "2026-03-21")
    assert len(imported(api, sheet, breaks=answer, ended="none")) == count


def test_an_empty_row_after_a_win(api):
    sheet = "We,They\n3000,200\n,\n2500,100\n,\n300,400\n"
    asked(api, sheet, "breaks", "Row 6")
    assert [scores(each) for each in imported(api, sheet, breaks="match")] == [[[3000, 200], [2500, 100]], [[300, 400]]]


@pytest.mark.parametrize(
    "option", [{"edition": "bridge"}, {"target": "lots"}, {"date": "soon"}, {"columns": "hand"}, {"tagret": "5"}]
)
def test_a_wrong_option_is_named(api, option):
    assert refused(api, COLUMNS, **option)["field"] in option
