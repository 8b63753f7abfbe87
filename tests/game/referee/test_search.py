from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.game.editions import EDITIONS
from scorekeeper.game.editions.tables import read_table
from scorekeeper.game.referee import rulings, search

from .asked import ASKED, OFF_TOPIC


def found(query, edition="classic"):
    return [ruling.question.key for ruling in search(query, read_table(edition))]


@pytest.mark.parametrize(("query", "key"), ASKED.items())
def test_the_right_ruling_comes_first(query, key):
    assert found(query)[0] == key


@pytest.mark.parametrize("query", OFF_TOPIC)
def test_other_subjects_find_nothing(query):
    assert found(query) == []


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_question_finds_itself(edition):
    asked = {ruling.question.text: ruling.question.key for ruling in rulings(read_table(edition))}
    assert {text: found(text, edition)[0] for text in asked} == asked


@pytest.mark.parametrize(
    "alike",
    [
        ("take the pile", "pick up the pack", "take the discards"),
        ("red 3", "red three", "red treys"),
        ("a 2 on top", "a deuce on top", "a two on top"),
        ("natural canasta", "clean canasta"),
        ("mixed canasta", "dirty book"),
        ("initial meld", "open", "go down"),
    ],
)
def test_players_words_mean_the_same(alike):
    assert found(alike[0])
    assert all(found(query) == found(alike[0]) for query in alike)


@pytest.mark.parametrize("query", ['"frozen', "frozen*", "(frozen", "-frozen", "^frozen", "frozen AND", "frozen:"])
def test_search_syntax_is_only_text(query):
    assert found(query) == found("frozen")


@given(st.text(max_size=300))
def test_any_text_can_be_searched(query):
    assert len(found(f"canasta {query}")) <= 5


def test_many_threads_get_the_same_answers():
    with ThreadPoolExecutor(8) as threads:
        assert [keys[0] for keys in threads.map(found, [*ASKED] * 5)] == [*ASKED.values()] * 5
