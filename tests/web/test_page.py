"""`replay.html()`, as text and in headless Chromium."""

import os
import re
import shutil
import tracemalloc
from xml.etree import ElementTree

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

import pazienza as pz
from command_line import refusal, run

HOSTILE = '</script><img src=x onerror="document.title=1"><b>\ud800é'
# For each move: the text of each card that shows, with the place where the browser has drawn it.
STEP_THROUGH = """
const root = document.querySelectorAll(".pazienza-replay")[arguments[0]];
const unplace = root.querySelector("svg").getScreenCTM().inverse();
const table = () => Object.fromEntries([...root.querySelectorAll(".cards > g")]
    .filter((card) => getComputedStyle(card).visibility === "visible")
    .map((card) => {
        const { e, f } = unplace.multiply(card.getScreenCTM());
        return [card.querySelector("title").textContent, [Math.round(e), Math.round(f)]];
    }));
const tables = [table()];
while (tables.length <= arguments[1]) {
    root.querySelector('[name="next"]').click();
    document.getAnimations().forEach((animation) => animation.finish());
    tables.push(table());
}
return tables;
"""


def greedy_game(rules, seed=6):
    return pz.simulate(rules, [seed], "greedy").replay(0)


@pytest.fixture(scope="module")
def browser():
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        assert not os.environ.get("PAZIENZA_NEEDS_BROWSER"), "chromium or chromedriver is missing"
        pytest.skip("needs chromium and chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    for flag in "headless", "no-sandbox", "disable-dev-shm-usage", "host-resolver-rules=MAP * ~NOTFOUND":
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chrome:
        yield chrome


@pytest.fixture
def visit(browser, tmp_path):
    def load(html, width=1200):
        (tmp_path / "page.html").write_text(html, "ascii")
        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": width < 500}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        browser.get((tmp_path / "page.html").as_uri())
        return browser

    yield load
    # A script's error would show here, and so would a request that the page's policy refused.
    assert browser.get_log("browser") == []


def find(page, selector):
    return page.find_element("css selector", selector)


def moves_shown(page):
    return [int(caption.text.split()[0]) for caption in page.find_elements("css selector", ".caption")]


def cards_in_picture(game):
    faces = ElementTree.fromstring(game.svg()).findall("{*}g")
    return {face[0].text: [int(n) for n in re.findall(r"\d+", face.get("transform"))] for face in faces}


@pytest.mark.slow
def test_each_step_has_the_cards_where_the_engine_has_them(visit, default_rules):
    replay = greedy_game(default_rules)
    tables = visit(replay.html()).execute_script(STEP_THROUGH, 0, len(replay.moves))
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
    page.execute_script("document.getAnimations().forEach((animation) => animation.finish())")
    assert page.execute_script(STEP_THROUGH, 0, 0) == [cards_in_picture(replay.at(middle + 1))]


@pytest.mark.slow
def test_play_runs_to_the_end_and_stops(visit):
    page = visit(greedy_game(pz.Roman()).html())
    ActionChains(page).send_keys(Keys.END, Keys.LEFT).perform()
    (before,), button = moves_shown(page), find(page, "[name=play]")
    button.click()
    WebDriverWait(page, 60).until(lambda _: button.text == "Play")
    assert moves_shown(page) == [before + 1]


@pytest.mark.slow
def test_several_games_in_a_notebook_keep_apart(visit):
    solution = pz.solve(pz.Montana().deal(1))
    values = greedy_game(pz.Roman()), solution, pz.review(greedy_game(pz.Roman()))
    page = visit("<!DOCTYPE html>" + "".join(value._repr_html_() for value in values))
    second = page.find_elements("css selector", ".pazienza-replay")[1]
    find(second, "[name=next]").click()
    ActionChains(page).send_keys(Keys.RIGHT).perform()
    assert moves_shown(page) == [0, 2, 0]


@pytest.mark.slow
def test_a_click_on_a_mistake_or_on_luck_goes_there(visit):
    found = pz.review(greedy_game(pz.Montana(), 1), 0.05)
    page = visit(found.html())
    worst = max(range(len(found.steps)), key=lambda index: found.steps[index].cost)
    button = find(page, f'button[data-move="{worst}"]')
    assert f"{found.steps[worst].best} was better" in button.text
    button.click()
    assert moves_shown(page) == [worst]
    luckiest = max(range(len(found.steps)), key=lambda index: abs(found.steps[index].luck))
    ActionChains(page).click(find(page, f'.chart [data-move="{luckiest + 1}"]')).perform()
    assert moves_shown(page) == [pytest.approx(luckiest + 1, abs=3)]  # A mistake's mark may lie on top.


@pytest.mark.slow
def test_a_page_fits_a_phone_and_meta_stays_text(visit):
    game = greedy_game(pz.TrumpsRow()).game()
    page = visit(pz.review(pz.Replay.of(game, {"by": HOSTILE + "w" * 300}), 0.01).html(), width=360)
    assert page.execute_script("return document.documentElement.scrollWidth") <= 360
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


def test_a_game_too_long_for_a_page_is_refused_before_its_review(tmp_path, monkeypatch):
    replay = circling(100_001)
    with pytest.raises(pz.PazienzaError, match="at most 100,000 moves"):
        replay.html()
    assert replay._repr_html_() is None
    monkeypatch.delattr("pazienza._advice.reviews.review")
    for words in "render --replay - --out", "review - --out":
        assert "at most 100,000 moves" in refusal(words, tmp_path / "game.html", stdin=replay.dumps())
    assert not list(tmp_path.iterdir())


def test_a_card_that_was_never_drawn_is_not_in_the_page():
    game = greedy_game(pz.Roman()).at(10)
    stock = re.search("stock: (.*)", game.position())[1].split()
    html = pz.Replay.of(game).html()
    assert [card for card in [*stock, str(game.waste[-1])] if f">{card}<" in html] == [str(game.waste[-1])]


def test_a_notebook_shows_no_page_of_what_is_no_game():
    assert pz.solve(pz.Roman().deal(7))._repr_html_() is None
    assert pz.Replay(rules=pz.Roman(), seed=7, moves=["draw"])._repr_html_() is None


def test_the_commands_write_the_pages(tmp_path):
    replay, out = greedy_game(pz.Roman()), tmp_path / "game.html"
    run("render --replay - --out", out, stdin=replay.dumps())
    assert out.read_text() == replay.html()
    run("review - --out", out, stdin=replay.dumps())
    assert out.read_text() == pz.review(replay).html()
