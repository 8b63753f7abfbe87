"""The main paths, in Chromium and in Safari's engine."""

from ..hands import BY_COUNTS, BY_POINTS
from .pad import Finger, at_scoreboard, expect_texts, expect_totals, expect_words, texts

BONUSES = {"canastas": {"natural": 1, "mixed": 1}, "red_threes": 2}
CHOSEN = ".current [type=radio]:checked:not([data-nothing])"


def test_a_first_visitor_plays_a_match_to_its_winner(any_phone, server):
    page = any_phone(server.url)
    finger = Finger(page)
    finger.tap("text=Classic")
    for hand in (BY_POINTS, BY_COUNTS, BY_COUNTS, BY_POINTS):
        finger.score(hand)
    expect_totals(page, "5,420", "1,960")
    expect_texts(page, ".winner h2", "Team 1 won")
    finger.tap("text=Rematch")
    expect_totals(page, "0", "0")


def test_back_and_forward_keep_what_was_tapped(any_phone, server):
    finger = at_scoreboard(page := any_phone(), server, match := server.match())
    finger.open_pad()
    finger.enter(0, BONUSES)
    finger.tap("#open-help")
    finger.tap("#referee")
    for move, lands_on in [(None, "#q"), (page.go_back, "#help"), (page.go_forward, "#q"), (page.go_back, "#help")]:
        if move:
            move()
        finger.place(lands_on)
    finger.tap("text=Back to the hand")
    page.wait_for_url(lambda url: "/help" not in url)
    finger.place(".cell.active")
    expect_texts(page, "#help")
    expect_texts(page, CHOSEN, "1", "1", "2")
    finger.enter(0, {"melded": 300})
    page.go_back()
    finger.place("#score-hand")
    page.go_forward()
    expect_texts(page, ".cell.active", "300")
    finger.enter(0, {"in_hand": 45})
    finger.tap("#next")
    finger.enter(1, BY_POINTS[1])
    finger.tap("#save")
    expect_totals(page, "1,255", "490")
    page.go_back()
    expect_totals(page, "1,255", "490")
    assert len(server.read(match)["hands"]) == 1


def test_back_keeps_what_was_typed_in_any_other_form(any_phone, server):
    page, match = any_phone(), server.match()
    for path, name in [
        ("/matches/new", "s0.player.0"),
        (f"{match['url']}/seats", "s0.player.0"),
        ("/house-rules/new", "set_name"),
    ]:
        page.goto(server.url + path)
        box = f'input[name="{name}"]'
        type_in = """(box) => {
            const input = document.querySelector(box);
            input.value = "Zed";
            input.dispatchEvent(new Event("input", { bubbles: true }));
        }"""
        page.evaluate(type_in, box)
        Finger(page).scroll_and_tap("text=Referee")
        page.wait_for_selector("#q")
        page.go_back()
        page.wait_for_function("(box) => document.querySelector(box)?.value === 'Zed'", arg=box)


def test_a_hand_reopens_as_entered_and_is_corrected(any_phone, server):
    finger = at_scoreboard(page := any_phone(), server, server.match())
    finger.fill([BY_POINTS[0] | {"melded": "120+85+95"}, BY_COUNTS[1]])
    expect_texts(page, "#score-0, #working-1", "1,355", "400 bonus + 175 − 85 = 490")
    finger.tap("#save")
    finger.scroll_and_tap(".sheet a")
    expect_words(page, ".sums", "120+85+95")
    finger.tap("#correct")
    expect_texts(page, ".cell.active", "120+85+95")
    finger.enter(0, {"in_hand": 50})
    finger.tap("#save")
    expect_totals(page, "1,350", "490")


def test_after_a_refusal_the_keys_point_at_the_wrong_figure(any_phone, server):
    finger = at_scoreboard(page := any_phone(), server, server.match())
    finger.fill([BY_POINTS[0], BY_POINTS[1] | {"in_hand": 850}])
    finger.tap("#save")
    expect_words(page, ".refusal", "Card points: that makes")
    assert (finger.place(".cell.active")["inSight"], texts(page, ".cell.active")) == (True, ["850"])
    assert finger.sees(".row:has([name$='.out'])")  # the team is still on one screen
    finger.keys("85")
    finger.tap("#save")
    expect_totals(page, "1,355", "490")


def test_an_impossible_hand_is_stopped_until_the_table_insists(any_phone, server):
    finger = at_scoreboard(page := any_phone(), server, server.match())
    finger.fill([BY_POINTS[0], BY_POINTS[1] | {"red_threes": 3}])
    finger.tap("#save")
    expect_words(page, ".refusal", "Red 3s: that makes 5")
    assert texts(page, ".keys") == []
    finger.tap("text=Score it anyway")
    expect_totals(page, "1,355", "690")
    expect_words(page, ".sheet", "Scored anyway")


def test_each_side_enters_its_own_half_and_a_sent_one_is_not_typed_over(any_phone, server):
    match = server.match()
    ann, cy = (at_scoreboard(any_phone(), server, match) for _ in range(2))
    ann.open_pad()
    cy.open_pad()  # on the first side, as Ann's is
    ann.enter(0, BY_POINTS[0])
    ann.tap("#half")
    expect_words(ann.page, ".halves", "Ann & Bo: sent ✓ Cy & Di: still counting")
    expect_words(cy.page, "#news", "This pad is now for Cy & Di")
    cy.enter(1, BY_POINTS[1])
    cy.tap("#save")
    for finger in (ann, cy):
        expect_totals(finger.page, "1,355", "490")
    assert (ann.taps, cy.taps) == (12, 10)


def test_a_hand_waits_for_a_killed_server_and_then_sends_itself(any_phone, server):
    finger = at_scoreboard(page := any_phone(), server, match := server.match())
    finger.fill(BY_POINTS)
    server.kill()
    finger.tap("#save")
    expect_words(
        page, ".waiting", "Natural canastas: 1 Mixed canastas: 1 Red 3s: 2 Went out: Yes Cards on the table: 300 points"
    )
    server.start()
    expect_totals(page, "1,355", "490")
    server.kill()
    server.start()
    assert len(server.read(match)["hands"]) == 1
