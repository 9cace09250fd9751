"""`replay.html()`, as text and in headless Chromium."""

import re
import tracemalloc

import pytest
from selenium.webdriver import ActionChains, Keys

import pazienza as pz
from boards import (
    HOSTILE,
    TABLE,
    cards_in_picture,
    cards_on_board,
    corners,
    find,
    find_all,
    framed,
    press,
    until,
    words_of,
)
from command_line import refusal, run
from positions import after

STEP_THROUGH = """
const tables = [table(document)];
while (tables.length <= arguments[0]) {
    document.querySelector('[name="next"]').click();
    tables.push(table(document));
}
return tables;
"""


def greedy_game(rules, seed=6):
    return pz.simulate(rules, [seed], "greedy").replay(0)


@pytest.fixture
def visit(browse, tmp_path):
    def load(html, **screen):
        (tmp_path / "page.html").write_text(html, "ascii")
        return browse((tmp_path / "page.html").as_uri(), **screen)

    return load


def moves_shown(page):
    return [int(slider.get_property("value")) for slider in find_all(page, "[type=range]")]


@pytest.mark.slow
def test_each_step_has_the_cards_where_the_engine_has_them(visit, default_rules):
    replay = greedy_game(default_rules)
    tables = visit(replay.html()).execute_script(TABLE + STEP_THROUGH, len(replay.moves))
    assert len(tables) == len(replay.moves) + 1 > 30
    for moves, table in enumerate(tables):
        game = replay.at(moves)
        assert table == cards_in_picture(game)
        view = game.view()
        in_rows = [card for row in view["rows"] for card in row if card]
        assert sorted(table) == sorted(in_rows + view.get("stock", [])[:1] + view.get("waste", [])[-1:])
        assert sorted(in_rows, key=lambda card: table[card][::-1]) == sorted(in_rows, key=game.locate)


@pytest.mark.slow
def test_keys_buttons_and_the_slider_move_through_the_game(visit):
    replay = greedy_game(pz.Roman())
    page, last = visit(replay.html()), len(replay.moves)
    for key, expected in (
        (Keys.LEFT, 0),
        (Keys.RIGHT * 3, 3),
        (Keys.LEFT, 2),
        (Keys.END, last),
        (Keys.HOME, 0),
    ):
        ActionChains(page).send_keys(key).perform()
        assert moves_shown(page) == [expected]
    for name, expected in ("last", last), ("next", last), ("previous", last - 1), ("first", 0):
        find(page, f"[name={name}]").click()
        assert moves_shown(page) == [expected]
    find(page, "input").click()
    (middle,) = moves_shown(page)
    find(page, "input").send_keys(Keys.RIGHT)
    assert moves_shown(page) == [middle + 1] == [pytest.approx(last / 2 + 1, abs=1)]
    assert cards_on_board(page) == cards_in_picture(replay.at(middle + 1))
    current = find(page, ".history [aria-current]").text
    assert current == f"{middle + 1} {words_of(replay.at(middle), replay.moves[middle])}"
    find_all(page, ".history button")[4].click()
    assert moves_shown(page) == [5]


@pytest.mark.slow
def test_play_runs_to_the_end_and_stops(visit):
    page = visit(greedy_game(pz.Roman()).html())
    ActionChains(page).send_keys(Keys.END, Keys.LEFT).perform()
    (before,), button = moves_shown(page), find(page, "[name=play]")
    button.click()
    until(page, lambda: button.text == "Watch")
    assert moves_shown(page) == [before + 1]


@pytest.mark.slow
def test_several_games_in_a_notebook_keep_apart(visit):
    solution = pz.solve(pz.Montana().deal(1))
    values = greedy_game(pz.Roman()), solution, pz.review(greedy_game(pz.Roman()))
    page = visit("<!DOCTYPE html>" + "".join(value._repr_html_() for value in values))
    second = page.find_elements("css selector", ".pazienza-board")[1]
    find(second, "[name=next]").click()
    ActionChains(page).send_keys(Keys.RIGHT).perform()
    assert moves_shown(page) == [0, 2, 0]


def is_mistake(step):
    """It cost two percentage points or more, or gave up a certain win."""
    return step.cost >= 0.02 or (step.cost > 0 and step.chance == 1)


@pytest.mark.slow
def test_every_mistake_shows_two_arrows_and_its_better_line(visit):
    replay = greedy_game(pz.Montana(), 1)
    found = pz.review(replay, 0.05)
    page, blamed = visit(found.html()), [at for at, step in enumerate(found.steps) if is_mistake(step)]
    buttons = find_all(page, ".mistakes button")
    assert len(buttons) == len(find_all(page, ".history .mistake")) == len(blamed) > 5
    assert len(find_all(page, ".history .redeal")) == 2
    assert find(page, "h1").text == f"Montana Won in {len(replay.moves)} moves"
    for at, button in zip(blamed, buttons, strict=True):
        step, game = found.steps[at], replay.at(at)
        assert f"{words_of(game, step.best)} was better" in button.get_property("textContent")
        button.click()
        assert moves_shown(page) == [at]
        assert [framed(page, "played"), framed(page, "better")] == [
            corners(game, step.move),
            corners(game, step.best),
        ]
    at = max(blamed, key=lambda at: len(found.steps[at].line))
    find_all(page, ".history button")[at].click()
    press(page, "follow")
    line = [move for move in found.steps[at].line if move.cards]
    for count in range(1, len(line) + 1):
        assert cards_on_board(page) == cards_in_picture(after(replay.at(at), *line[:count]))
        ActionChains(page).send_keys(Keys.RIGHT).perform()
    # A redeal at the end of the line is not made up.
    assert cards_on_board(page) == cards_in_picture(after(replay.at(at), *line))
    ActionChains(page).send_keys(Keys.ESCAPE, Keys.RIGHT).perform()
    assert cards_on_board(page) == cards_in_picture(replay.at(at + 1))


@pytest.mark.slow
def test_the_chart_moves_the_cursor(visit):
    found = pz.review(greedy_game(pz.Montana(), 1), 0.05)
    page = visit(found.html())
    ActionChains(page).move_to_element_with_offset(find(page, ".chart"), 0, -45).click().perform()
    assert moves_shown(page) == [pytest.approx(len(found.steps) / 2, abs=3)]
    luckiest = max(range(len(found.steps)), key=lambda index: abs(found.steps[index].luck))
    find(page, f'.marks [value="{luckiest + 1}"]:not(.mistake)').send_keys(Keys.ENTER)
    assert moves_shown(page) == [luckiest + 1]


@pytest.mark.parametrize(("motion", "count"), [("no-preference", 1), ("reduce", 0)])
@pytest.mark.slow
def test_a_card_moves_unless_reduced_motion_is_asked_for(visit, motion, count):
    page = visit(greedy_game(pz.Montana()).html(), motion=motion)
    script = "document.querySelector('[name=next]').click(); return document.getAnimations().length"
    assert page.execute_script(script) == count


@pytest.mark.slow
def test_a_page_fits_a_phone_and_meta_stays_text(visit):
    game = greedy_game(pz.TrumpsRow()).game()
    page = visit(
        pz.review(pz.Replay.of(game, {"by": HOSTILE + "\ud800é" + "w" * 300}), 0.01).html(), width=360
    )
    assert page.execute_script("return document.documentElement.scrollWidth") <= 360
    assert find(page, ".places button").size["width"] >= 23
    assert find(page, ".places button").accessible_name.endswith(", row 1, column 1")
    assert "</script><img src=x" in find(page, ".meta").text
    assert (page.title, page.find_elements("css selector", "img, b")) == ("Trumps Row", [])


def test_a_whole_game_is_small_and_names_nothing_outside():
    games = pz.simulate(pz.TrumpsRow(), range(200))
    html = games.replay(games.moves.argmax()).html()
    assert len(html.encode("ascii")) < 200_000
    assert re.findall(r"\b(?:src|href|id)=|url\(|https?:[^\"]*", html) == ["http://www.w3.org/2000/svg"]


def circling(moves):
    """A game in which a Two goes from row to row."""
    game = pz.Montana().deal(0)
    for _ in range(moves):
        game.play(min(move.id for move in game.legal_moves()))
    return pz.Replay.of(game)


def test_a_page_takes_a_few_hundred_bytes_a_move():
    def peak(replay):
        tracemalloc.start()
        try:
            replay.html()
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    short = peak(circling(500))
    assert peak(circling(2000)) - short < 1500 * 500


def test_a_game_too_long_for_a_page_is_refused_before_its_review(tmp_path):
    replay = circling(100_001)
    with pytest.raises(pz.PazienzaError, match="at most 100,000 moves"):
        replay.html()
    assert replay._repr_html_() is None
    for words in "render --replay - --out", "review - --out":
        assert "at most 100,000 moves" in refusal(words, tmp_path / "game.html", stdin=replay.dumps())
    assert not list(tmp_path.iterdir())


def test_a_card_that_was_never_drawn_is_not_in_the_page():
    game = greedy_game(pz.Roman()).at(10)
    stock = re.search("stock: (.*)", game.position())[1].split()
    html = pz.Replay.of(game).html()
    assert [card for card in [*stock, str(game.waste[-1])] if re.search(rf'\b{card}"', html)] == [
        str(game.waste[-1])
    ]


def test_a_notebook_shows_no_page_of_what_is_no_game():
    assert pz.solve(pz.Roman().deal(7))._repr_html_() is None
    assert pz.Replay(rules=pz.Roman(), seed=7, moves=["draw"])._repr_html_() is None


def test_the_commands_write_the_pages(tmp_path):
    replay, out = greedy_game(pz.Roman()), tmp_path / "game.html"
    run("render --replay - --out", out, stdin=replay.dumps())
    assert out.read_text() == replay.html()
    run("review - --out", out, stdin=replay.dumps())
    assert out.read_text() == pz.review(replay).html()
