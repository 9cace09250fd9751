"""Asking and playing in an earlier position, in Chromium."""

from pathlib import Path

import pytest
from selenium.webdriver import ActionChains, Keys

import pazienza as pz
from boards import assert_shows, cell, corners, find, find_all, framed, opened, place, press, until, words_of
from positions import after
from real_games import moves_of

pytestmark = pytest.mark.slow


@pytest.fixture
def looking_back(start_screen):
    """A saved game of six moves, its board after the second move, and that position."""
    game = after(pz.Montana().deal(1), *moves_of(pz.Montana(), 1)[:6])
    pz.Replay.of(game).save("game.json")
    page, position = start_screen(), pz.Replay.of(game).at(2)
    find(page, '[value="game.json"]').click()
    assert_shows(opened(page), game)
    ActionChains(page).send_keys(Keys.LEFT * 4).perform()
    assert_shows(page, position)
    return game, page, position


def test_a_hint_and_a_variation_in_an_earlier_position_keep_the_main_line(looking_back):
    game, page, position = looking_back
    press(page, "hint")
    hint = pz.hint(position)
    assert until(page, lambda: framed(page, "better")) == corners(position, hint)
    assert find(page, ".message").text == f"Hint: {words_of(position, hint)}."
    assert_shows(page, position)

    other = next(move for move in position.legal_moves() if move != game.history[2] and "@" not in str(move))
    variation = after(position, other)
    place(page, cell(position.locate(other.cards[0]))).click()
    assert_shows(page, variation)

    page.refresh()
    assert_shows(opened(page), variation)
    names = [button.text for button in find_all(page, ".lines button")]
    assert names == ["Main line", f"Move 3: {words_of(position, other)}"]
    for index, line in enumerate([game, variation]):
        find_all(page, ".lines button")[index].click()
        assert_shows(page, line)
    assert {pz.Replay.load(path).moves for path in Path().glob("*.json")} == {game.history, variation.history}


def test_the_move_that_was_played_only_goes_forward(looking_back):
    game, page, position = looking_back
    press(page, "chances")
    words = words_of(position, game.history[2])
    until(page, lambda: [row for row in find_all(page, ".chances button") if words in row.text])[0].click()
    assert_shows(page, after(position, game.history[2]))
    assert (len(find_all(page, ".lines button")), len(find_all(page, ".history .moves button"))) == (1, 6)
