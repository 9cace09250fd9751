"""The start screen of `pazienza play --web`, by clicks and keys in Chromium."""

import os
import re
import sys
from pathlib import Path

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select

import pazienza as pz
from boards import (
    HOLD_NEXT_REPLY,
    HOSTILE,
    assert_shows,
    choose,
    find,
    find_all,
    on_start_screen,
    opened,
    point,
    press,
    type_in,
    until,
)
from positions import after
from real_games import moves_of
from servers import start

pytestmark = pytest.mark.slow

GAME = after(pz.Montana().deal("pysol:1"), "6S")


def drop(page, name):
    data = {"items": [], "files": [str(Path(name).resolve())], "dragOperationsMask": 1}
    for step in "dragEnter", "dragOver", "drop":
        page.execute_cdp_cmd("Input.dispatchDragEvent", {"type": step, "x": 200, "y": 200, "data": data})


def failure(page):
    return until(page, lambda: "".join(line.text for line in find_all(page, ".status.failed p")))


def test_a_puzzle_is_played_to_its_end(start_screen):
    page = start_screen()
    Select(find(page, "[name=level]")).select_by_value("easy")
    press(page, "puzzle")
    opened(page)
    game = pz.Roman().deal(int(re.fullmatch(r"seed (\d+), easy", find(page, ".origin").text)[1]))
    for move in pz.solve(game).moves:
        point(page, game, move)
        game.play(move)
    until(page, lambda: find(page, ".result").text.startswith("Won"))
    press(page, "start")
    assert f"Roman, {len(game.history)} moves, won" in find(on_start_screen(page), ".saved-games").text


def test_a_real_montana_table_is_followed_through_a_reshuffle(start_screen):
    page, real = start_screen(), pz.Montana().deal(1)
    choose(page, "montana")
    press(page, "real")
    opened(page)
    type_in(page, real.position())
    for move in moves_of(real.rules, 1):
        assert_shows(page, real)
        point(page, real, move)
        real.play(move)
        if move.kind == "redeal":
            break
    type_in(page, real.position())
    assert_shows(page, real)
    saved = pz.Replay.load("pazienza-montana.json")
    assert (saved.is_real, saved.game().position(), real.redeals_left) == (True, real.position(), 1)


def test_a_saved_game_goes_on_in_its_own_file(start_screen):
    pz.Replay.of(GAME, meta="mine").save("game.json")
    page = start_screen()
    find(page, '[value="game.json"]').click()
    opened(page)
    assert_shows(page, GAME)
    point(page, GAME, GAME.rules.move("QS"))
    saved = pz.Replay.load("game.json")
    assert (saved.moves, saved.meta) == (after(GAME, "QS").history, "mine")


def test_a_dropped_file_opens_or_shows_the_cause(start_screen):
    page, table = start_screen(), pz.Addiction().deal(5)
    Path("table.txt").write_text(table.position())
    pz.Replay.of(GAME).save("replay.txt")
    drop(page, "table.txt")
    assert re.match("table.txt: .* a position of Roman", failure(page))
    choose(page, "addiction")
    drop(page, "table.txt")
    opened(page)
    assert_shows(page, table)
    press(page, "start")
    drop(on_start_screen(page), "replay.txt")
    opened(page)
    assert_shows(page, GAME)


def test_a_file_from_the_chooser_that_is_empty_or_too_large_shows_the_cause(start_screen):
    page = start_screen()
    for name, size, cause in ("empty.txt", 0, "empty.txt: "), ("large.txt", 10**7 + 1, "too large"):
        Path(name).write_bytes(b" " * size)
        find(page, "[type=file]").send_keys(str(Path(name).resolve()))
        assert cause in failure(page)
        press(page, "close")


def test_keys_alone_choose_a_game_its_options_and_a_seed_on_a_phone(start_screen):
    page = start_screen(width=390)
    ActionChains(page).send_keys(
        Keys.TAB * 2, Keys.RIGHT * 2, Keys.TAB, "5", Keys.TAB, "a", Keys.TAB, " "
    ).perform()
    until(page, lambda: "At any time" in find(page, ".rules").text)
    assert page.execute_script("return document.documentElement.scrollWidth") == 390
    ActionChains(page).send_keys(Keys.TAB * 5, "pysol:1", Keys.ENTER).perform()
    opened(page)
    game = pz.Montana(redeals=5, redeal="any_time", fixed_suits=True).deal("pysol:1")
    point(page, game, game.rules.move("6S"))
    assert pz.Replay.load("pazienza-montana.json") == pz.Replay.of(after(game, "6S"))


def test_the_reply_to_a_search_that_was_stopped_is_dropped(start_screen):
    page = start_screen()
    page.execute_script(HOLD_NEXT_REPLY)
    press(page, "puzzle")
    until(page, lambda: page.execute_script("return window.isHeld"))
    assert "Looking for a deal" in find(page, ".status").text
    press(page, "stop")
    page.execute_script("navigation.onnavigate = () => { window.hasLeft = true; }")
    assert not page.execute_async_script("release(); setTimeout(() => arguments[0](window.hasLeft))")
    assert find(page, ".status").text == ""


def test_new_game_shows_the_open_rules_and_leads_back_also_from_a_form(serve, browse):
    page = browse(serve("pyramid --redeals 1 --real").address)
    opened(page)
    press(page, "start")
    on_start_screen(page)
    assert find(page, ".options:not([hidden]) [name=redeals]").get_property("value") == "1"
    press(page, "back")
    opened(page)
    assert (page.title, find(page, ".entry").is_displayed()) == ("Pyramid", True)


def test_a_tab_with_the_old_game_follows_to_the_new_one(serve, browse):
    server = serve("montana --seed 1")
    page = browse(server.address)
    opened(page)
    start(server, "DealSeed", rules={"game": "roman"}, seed="3")
    press(page, "hint")
    until(page, lambda: page.title == "Roman")
    opened(page)
    assert_shows(page, pz.Roman().deal(3))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_file_names_meta_and_causes_stay_text(start_screen):
    name = HOSTILE.replace("/", "") + os.fsdecode(b"\xff")
    pz.Replay.of(GAME, meta=HOSTILE).save(f"{name}.json")
    Path(f"{name}-bad.json").write_text('{"format": "<img><b>", "version": 1}')
    page = start_screen()
    find(page, "summary").click()
    assert "<img src=x" in find(page, ".saved-games").text
    assert re.search(r"<img src=x.*-bad\.json: .*<img><b>", find(page, "details").text)
    Path("<img><b>.txt").write_text("<img><b>")
    drop(page, "<img><b>.txt")
    assert failure(page).startswith("<img><b>.txt: ")
    assert (find_all(page, "img, b"), page.title) == ([], "New game")
    find(page, ".saved-games button").click()
    opened(page)
    point(page, GAME, GAME.rules.move("QS"))
    assert (find_all(page, "img, b"), page.title) == ([], "Montana")
