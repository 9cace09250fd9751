"""The board's Solve button, in Chromium."""

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select

import pazienza as pz
from boards import (
    HOLD_NEXT_REPLY,
    assert_shows,
    cards_in_picture,
    choose,
    find,
    find_all,
    framed,
    opened,
    point,
    press,
    saved,
    type_in,
    until,
    words_of,
)
from positions import after

pytestmark = pytest.mark.slow

DECK = (
    "KH 9C AS 4S 2C 2D JC JH 2S AH QD 8S 8D AD KS 8C 4C 5S TH TS 5H 3C 9H 4H 6H 6D 7S QH "
    "7H 3S 3H 9S KC 5D QC 7C 9D 8H 7D JS TD QS 2H KD 6C TC AC 4D 3D 6S 5C JD"
)


@pytest.fixture
def typed_deal(start_screen):
    """The board after all 52 cards of a Pyramid deal are typed, and that game."""
    page, game = start_screen(), pz.Pyramid().setup(DECK)
    choose(page, "pyramid")
    press(page, "real")
    type_in(opened(page), DECK)
    assert_shows(page, game)
    return page, game


def solution_words(page):
    return until(page, lambda: find(page, ".line .words").text)


def test_a_typed_pyramid_deal_is_stepped_through_to_its_best_points(typed_deal):
    page, game = typed_deal
    assert "7♥ over 3♠ 3♥" in find(page, ".piles").text
    best = pz.maximise(game, "points", shorten=True)
    Select(find(page, "[name=goal]")).select_by_visible_text("Score points")
    press(page, "solve")
    assert solution_words(page) == (
        f"Best line: {best.value:,} points in {len(best.moves)} moves. It is proved that no line does better."
    )
    for move in best.moves:
        assert find(page, ".caption").text.endswith(f"Next: {words_of(game, move)}.")
        if move.cards:
            assert framed(page, "better") == [cards_in_picture(game)[str(card)] for card in move.cards]
        ActionChains(page).send_keys(Keys.RIGHT).perform()
        game.play(move)
        assert_shows(page, game)
        assert f" {game.points:,} points." in find(page, ".caption").text
    assert (game.points, saved(game.rules).moves) == (best.value, ())


def test_a_rank_has_a_target_and_its_line_can_be_played(typed_deal):
    page, game = typed_deal
    best = pz.maximise(game, "J", target=2, shorten=True)
    Select(find(page, "[name=goal]")).select_by_visible_text("Remove Jacks")
    find(page, "[name=target]").send_keys("2", Keys.ENTER)
    assert solution_words(page).endswith(f"rank J in {len(best.moves)} moves. That meets the target.")
    ActionChains(page).send_keys(Keys.END).perform()
    press(page, "adopt")
    until(page, lambda: len(find_all(page, ".history .moves button")) == len(best.moves))
    assert_shows(page, after(game, *best.moves))
    assert saved(game.rules).moves == best.moves


def test_a_solution_stays_while_it_is_played_and_goes_when_it_is_left(typed_deal):
    page, game = typed_deal
    first, *rest = pz.maximise(game, shorten=True).moves
    press(page, "solve")
    solution_words(page)
    point(page, game, first)
    game.play(first)
    page.refresh()
    assert_shows(opened(page), game)
    assert len(find_all(page, ".line .moves button")) == len(rest)
    point(page, game, next(move for move in game.legal_moves() if move != rest[0]))
    assert not find(page, ".line").is_displayed()


def test_a_long_search_shows_its_progress_and_is_stopped(serve, browse):
    page = opened(browse(serve("roman --seed 6").address))
    page.execute_script(HOLD_NEXT_REPLY)
    press(page, "line")
    until(page, find(page, "progress").is_displayed)
    press(page, "stop")
    until(page, lambda: "stopped" in find(page, ".message").text)
    page.execute_script("release()")
    until(page, lambda: not find(page, "progress").is_displayed())
    assert not find(page, ".line").is_displayed()
