"""`pazienza play --web`, by clicks and keys in Chromium."""

from pathlib import Path

import pytest
from selenium.webdriver import ActionChains, Keys

import pazienza as pz
from boards import (
    HOLD_NEXT_REPLY,
    HOSTILE,
    assert_shows,
    cards_in_picture,
    cards_on_board,
    cell,
    corners,
    find,
    find_all,
    framed,
    has_moved,
    opened,
    place,
    point,
    press,
    saved,
    type_in,
    until,
    words_of,
)
from positions import after, cells, pyramid, roman
from real_games import moves_of, shown_by

pytestmark = pytest.mark.slow


@pytest.fixture
def board(serve, browse):
    return lambda words, **screen: opened(browse(serve(words).address, **screen))


def test_a_game_is_won_by_clicks_with_a_reload_and_then_reviewed(board, default_rules):
    game = default_rules.deal(next(pz.winnable_deals(default_rules)).seed)
    moves = pz.solve(game, 200_000, shorten=True).moves
    page = board(f"{default_rules.name} --seed {game.seed}")
    for move in moves:
        if len(game.history) == len(moves) // 2:
            page.refresh()
            until(page, lambda: find_all(page, ".places button"))
            assert_shows(page, game)
        point(page, game, move)
        game.play(move)
    assert_shows(page, game)
    until(page, find(page, ".review").is_displayed)
    assert find(page, ".result").text == f"Won in {len(moves)} moves"
    assert saved(default_rules) == pz.Replay.of(game)


def test_play_goes_on_from_a_mistake_and_the_finished_game_is_kept(board):
    replay = pz.simulate(pz.Montana(), [1], "greedy").replay(0)
    replay.save("finished.json")
    page = board("--resume finished.json")
    until(page, lambda: find_all(page, ".mistakes button"))[0].click()
    game = replay.at(int(find(page, "[type=range]").get_property("value")))
    advised = find(page, ".line .moves button").text
    (better,) = (move for move in game.legal_moves() if advised.endswith(f" {words_of(game, move)}"))
    press(page, "follow")
    assert_shows(page, after(game, better))
    press(page, "adopt")
    until(page, lambda: not find(page, ".review").is_displayed())
    assert (pz.Replay.load("finished.json"), saved(game.rules).moves) == (replay, (*game.history, better))


def test_advice_shows_only_on_request(board):
    page, game = board("montana --seed 1"), pz.Montana().deal(1)
    advice = pz.advise(game)
    assert ("%" in find(page, "body").text, framed(page, "better")) == (False, [])
    press(page, "hint")
    assert until(page, lambda: framed(page, "better")) == corners(game, advice.move)
    assert "%" not in find(page, "body").text
    press(page, "chances")
    rows = until(page, lambda: find(page, ".chances div").text)
    expected = " ".join(f"{words_of(game, move)} {advice.describe(move)}" for move in advice.chances)
    assert rows.split() == expected.split()
    press(page, "line")
    until(page, find(page, ".line").is_displayed)
    ActionChains(page).send_keys(Keys.RIGHT * 3).perform()
    assert_shows(page, after(game, *advice.line[:3]))
    assert not list(Path().glob("*.json"))


def test_a_hint_that_comes_after_a_move_is_not_shown(board):
    page, game = board("montana --seed 1"), pz.Montana().deal(1)
    page.execute_script(HOLD_NEXT_REPLY)
    press(page, "hint")
    until(page, lambda: page.execute_script("return window.isHeld"))
    point(page, game, game.legal_moves()[-1])
    game.play(game.legal_moves()[-1])
    page.execute_async_script("release(); setTimeout(arguments[0])")
    assert (framed(page, "better"), find(page, ".message").text[:5]) == ([], "Moved")
    press(page, "hint")
    assert until(page, lambda: framed(page, "better")) == corners(game, pz.hint(game))


def test_keys_play_undo_and_redo_and_buttons_restart_and_deal(board):
    page, game = board("roman --seed 3", width=375), pz.Roman().deal(3)
    stops = [button.accessible_name for button in find_all(page, ".places [tabindex='0']")]
    assert stops[:2] == ["Queen of clubs, row 6, column 2", "10 of diamonds, row 6, column 3"]
    find(page, "[name=new]").send_keys(Keys.TAB)
    ActionChains(page).send_keys(Keys.ENTER).perform()
    for key, moves in ("", ["AH+QC"]), ("u", []), ("r", ["AH+QC"]):
        ActionChains(page).send_keys(key).perform()
        assert_shows(page, after(game, *moves))
    press(page, "rules")
    assert "add up to ten" in until(page, lambda: find(page, "dialog").text)
    find(page, "dialog button").click()
    press(page, "restart")
    assert_shows(page, game)
    press(page, "redo")
    assert_shows(page, after(game, "AH+QC"))
    press(page, "new")
    until(page, lambda: "A new game" in find(page, ".message").text)
    assert (saved(game.rules).moves, cards_on_board(page) != cards_in_picture(game)) == (
        after(game, "AH+QC").history,
        True,
    )


def test_a_double_click_plays_one_move(board):
    page, game = board("montana --seed pysol:1"), pz.Montana().deal("pysol:1")
    ActionChains(page).double_click(place(page, cell(game.locate("6S")))).perform()
    press(page, "rules")
    until(page, find(page, "dialog").is_displayed)
    assert saved(game.rules).moves == after(game, "6S").history


def test_a_second_tab_that_is_behind_changes_nothing_and_catches_up(board):
    page, game = board("montana --seed pysol:1"), pz.Montana().deal("pysol:1")
    first, address = page.current_window_handle, page.current_url
    page.execute_script("document.onvisibilitychange = null")  # As in a window that stays in sight.
    page.switch_to.new_window()
    page.get(address)
    until(page, lambda: find_all(page, ".places button"))
    point(page, game, game.rules.move("6S"))
    page.close()
    page.switch_to.window(first)
    place(page, cell(game.locate("QS"))).click()
    until(page, lambda: "another tab" in find(page, ".message").text)
    assert_shows(page, after(game, "6S"))
    assert saved(game.rules).moves == after(game, "6S").history


def pick(page, *words):
    for word in words:
        find(page, "[name=gap]" if word == "--" else f'.palette [value="{word}"]').click()


def entry_error(page):
    return until(page, lambda: find(page, ".error").text)


def test_a_real_pyramid_is_entered_and_followed_through_its_draws(board):
    page, real = board("pyramid --real"), pz.Pyramid().deal(7)
    *cards, last = [card for row in cells(real.position()) for card in row]
    pick(page, *cards[:10])
    until(page, lambda: not find(page, f'.palette [value="{cards[9]}"]').is_displayed())
    page.refresh()
    until(page, lambda: len(cards_on_board(page)) == 10 if find_all(page, ".places button") else False)
    type_in(page, " ".join([*cards[10:], cards[0], str(real.stock[0])]).lower())
    until(page, lambda: not find_all(page, ".blank"))
    press(page, "done")
    assert (entry_error(page), len(find_all(page, ".wrong"))) == (f"row 7: {cards[0]} stands twice", 2)
    place(page, "row 7, column 7").click()
    until(page, lambda: "chosen" in place(page, "row 7, column 7").get_attribute("class"))
    pick(page, last)
    press(page, "done")
    for move in moves_of(real.rules, 7)[:12]:
        assert_shows(page, real)
        point(page, real, move)
        unseen = real.reveals(move) and list(map(str, real.unseen))
        real.play(move)
        if unseen:
            assert [key.get_property("value") for key in find_all(page, ".palette button")] == unseen
            type_in(page, last)
            assert last in entry_error(page)
            pick(page, str(shown_by(real, move)))
    assert_shows(page, real)
    assert saved(real.rules).game().view() == real.view()


@pytest.mark.parametrize("rules", [pz.Roman(), pz.Pyramid()], ids=repr)
def test_cards_go_on_from_a_full_table_into_the_stock(board, rules):
    page, position = board(f"{rules.name} --real"), rules.deal(7).position()
    stock = position.partition("stock:")[2].partition("\n")[0].split()
    pick(page, *(card for row in cells(position) for card in row), *stock[:2], stock[5])
    until(page, lambda: f"(3 of {len(stock)})" in find(page, ".next").text)
    assert find(page, ".error").text == ""
    press(page, "done")
    assert "missing" in entry_error(page)
    press(page, "erase")
    type_in(page, " ".join(stock[2:]))
    until(page, lambda: "Click Done" in find(page, ".next").text)
    press(page, "done")
    assert_shows(page, rules.deal(7))
    assert saved(rules).game().position() == position


def test_a_real_montana_is_pasted_and_followed_through_a_redeal(board):
    page, real = board("montana --real --redeal any_time"), pz.Montana(redeal="any_time").deal(1)
    type_in(page, f"Kitchen table\n{real}".replace("Score 0 of 48, ", ""))
    for move in moves_of(real.rules, 1)[:12]:
        assert_shows(page, real)
        point(page, real, move)
        real.play(move)
    point(page, real, real.rules.move("redeal"))
    lengths = real.sequence_lengths
    real.play("redeal")
    loose = [row[length + 1 :] for row, length in zip(cells(real.position()), lengths, strict=True)]
    assert len(find_all(page, ".blank")) == sum(map(len, loose)) < 48
    pick(page, *loose[0])
    press(page, "done")
    assert "nothing is entered yet" in entry_error(page)
    # Whole rows may repeat the cells that are filled in, also on one line.
    type_in(page, " ".join(word for row in cells(real.position())[1:3] for word in row))
    until(page, lambda: len(find_all(page, ".blank")) == len(loose[3]))
    type_in(page, " ".join(loose[3]))
    until(page, lambda: not find_all(page, ".blank"))
    press(page, "done")
    assert_shows(page, real)
    # Taking the redeal back offers its table again. A gap in the wrong place gets the engine's reason.
    press(page, "undo")
    until(page, lambda: find_all(page, '.choices [value="redeal"]') and not has_moved(page, 12))
    find(page, '.choices [value="redeal"]').click()
    until(page, find(page, ".entry").is_displayed)
    rows = cells(real.position())
    type_in(page, "\n".join(map(" ".join, [*rows[:3], rows[3][::-1]])))
    assert "row 4" in entry_error(page).lower()
    type_in(page, real.position())
    assert_shows(page, real)
    assert (saved(real.rules).game().position(), list(saved(real.rules).shown)) == (real.position(), [12])


def test_a_game_under_way_has_its_piles_and_typed_text_stays_text(board):
    page = board("roman --real")
    type_in(page, "<img> <b>")
    assert "is not a card" in entry_error(page)
    type_in(page, HOSTILE)
    until(page, lambda: "no row of cards" in entry_error(page))
    assert (find_all(page, "img, b"), page.title) == ([], "Roman")
    type_in(page, roman("3H").partition("\nstock")[0])
    until(page, lambda: "31" in entry_error(page))
    find(page, "summary").click()
    find(page, "[name=stock]").send_keys("2S 4S")
    find(page, "[name=waste]").send_keys("7c", Keys.ENTER)
    assert_shows(page, pz.Roman().setup(roman("3H", stock="2S 4S", waste="7C")))


def entered(page):
    """The rows of the form, with ? for a cell that is not entered."""
    look = "fetch(location.href, { method: 'POST', body: JSON.stringify({ kind: 'GetState' }) })"
    words = page.execute_script(f"return {look}.then((reply) => reply.json())")["form"]["draft"]["cells"]
    return [" ".join(word or "?" for word in words[first : first + 13]) for first in range(0, 52, 13)]


def test_a_typed_row_goes_where_it_is_meant_or_is_refused(board):
    page, rows = board("montana --real"), pz.Montana().deal(3).position().splitlines()[:4]
    short = rows[0].rpartition(" ")[0]
    blank = " ".join("?" * 13)
    for text, expected in (
        (f"3: {rows[2]}", [blank, blank, rows[2], blank]),
        (f"1: {short}", [f"{short} ?", blank, rows[2], blank]),
    ):
        type_in(page, text)
        until(page, lambda: not find(page, "textarea").get_property("value"))
        assert entered(page) == expected
    for text, cause in (f"2: {rows[1]} 7h", "not 14"), (f"7: {rows[1]}", "no row 7"):
        type_in(page, text)
        until(page, lambda: cause in entry_error(page))  # noqa: B023
        assert entered(page) == expected
    find(page, "summary").click()
    find(page, "[name=redeals]").send_keys("1")
    type_in(page, "\n".join(rows))
    until(page, lambda: "1 redeal left" in find(page, ".caption").text)


def test_a_pasted_table_keeps_its_redeals_and_is_corrected_under_its_moves(board):
    page, real = board("montana --real"), pz.Montana().deal(1)
    rows, move = real.position().splitlines()[:4], real.legal_moves()[0]
    first, second, *rest = rows[3].split()
    type_in(
        page, "\n".join(["Kitchen table", *rows[:3], " ".join([second, first, *rest]), "Redeals left: 0"])
    )
    until(page, lambda: "skipped 'Kitchen table'" in find(page, ".message").text)
    point(page, real, move)
    press(page, "correct")
    until(page, find(page, ".entry").is_displayed)
    type_in(page, f"4: {rows[3]}")
    press(page, "done")
    until(page, lambda: "corrected" in find(page, ".message").text)
    real.play(move)
    assert saved(real.rules).game().position() == real.position().replace("redeals: 2", "redeals: 0")


def test_a_pyramid_without_suits_is_taken_with_a_note(board):
    page = board("roman --real")
    type_in(page, "6\n10 5\n4 J 4\n7 A 9 K\n8 3 7 A 2\n2 Q 10 K 6 A")
    until(page, lambda: "suits" in find(page, ".message").text)


def test_a_second_click_removes_a_king_from_the_stock_and_undo_stays_in_its_place(board):
    Path("table.txt").write_text(pyramid("2S", stock="KS 3S"))
    page = board("pyramid --redeals 0 --position table.txt")
    undo = find(page, "[name=undo]").location
    for _ in range(3):
        place(page, "stock").click()
    until(page, lambda: has_moved(page, 1))
    assert list(map(str, saved(pz.Pyramid()).moves)) == ["KS", "draw"]
    assert find(page, "[name=undo]").location["x"] == undo["x"]
