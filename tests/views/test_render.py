"""The table as text and as a picture, and the `render` command."""

import io
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
import resvg_py
from PIL import Image, ImageChops

import pazienza as pz
from command_line import refusal, run
from positions import TAROCK, cells, montana, pile, played, random_walk, roman, seen_stock

SVG = "{http://www.w3.org/2000/svg}"


def cards_in(text):
    return [word for word in re.findall(r"\w+", text) if word in TAROCK]


def drawn(game):
    """The corner of each card that is face up."""
    groups = ElementTree.fromstring(game.svg()).iter(f"{SVG}g")
    return {g.find(f"{SVG}title").text: tuple(re.findall(r"\d+", g.get("transform"))) for g in groups}


def marks(game):
    """The corners of the solid frames, and of the broken ones."""
    frames = [box for box in ElementTree.fromstring(game.svg()).iter(f"{SVG}rect") if box.get("stroke-width")]
    return tuple(
        {(box.get("x"), box.get("y")) for box in frames if ("stroke-dasharray" in box.attrib) == broken}
        for broken in (False, True)
    )


def test_the_board_is_narrow_ascii_with_every_visible_card_in_order(variant):
    for game in random_walk(variant.deal(1)):
        text, position = str(game), game.position()
        visible = [card for row in cells(position) for card in row if card != "--"]
        if not isinstance(game, pz.GapsGame):
            visible += [*seen_stock(game), *reversed(pile(position, "waste"))]
        assert cards_in(text) == visible
        assert text.isascii()
        assert max(map(len, text.splitlines())) < 80


def test_a_full_waste_wraps():
    game = pz.Roman(draw="any_time").deal(0)
    while game.stock_size:
        game.play("draw")
    assert len(cards_in(str(game))) == 52
    assert max(map(len, str(game).splitlines())) < 80


def test_neither_shows_the_hidden_future(default_rules):
    game = played(default_rules.deal(2), 5)
    one, other = game.resample(1), game.resample(2)
    assert str(game) == str(one) == str(other)
    assert one.svg() == other.svg()


def test_the_board_says_how_the_game_stands():
    game = pz.Montana().setup(montana("2C..QC -- KC", redeals=1))
    assert str(game).endswith("Score 47 of 48, 1 redeal left")
    game.play("KC")
    assert str(game).endswith("Score 48 of 48, 1 redeal left: won")
    assert str(pz.Roman().setup(roman("3H"))).endswith("Score 20 of 21: lost")


def test_the_picture_has_each_card_of_the_table_inside_it(default_rules):
    game = played(default_rules.deal(3), 12)
    expected = {card for row in cells(game.position()) for card in row} - {"--"}
    if not isinstance(game, pz.GapsGame):
        expected |= {*seen_stock(game)[:1], str(game.waste[-1])}
    places = drawn(game)
    assert set(places) == expected
    assert len(set(places.values())) == len(places)
    root = ElementTree.fromstring(game.svg())
    assert all(int(x) + 44 < int(root.get("width")) for x, _ in places.values())
    assert all(int(y) + 60 < int(root.get("height")) for _, y in places.values())


def test_the_last_move_is_marked_where_its_cards_were_and_are(default_rules):
    before = None
    for game in random_walk(default_rules.deal(4)):
        now = drawn(game)
        if before is None or game.history[-1].kind == "redeal":
            assert marks(game) == (set(), set())
        elif game.history[-1].kind == "draw":
            assert marks(game) == ({now[str(game.waste[-1])]}, set())
        else:
            moved = [str(card) for card in game.history[-1].cards]
            assert marks(game) == ({now[c] for c in moved if c in now}, {before[c] for c in moved})
        before = now


def test_pictures_can_share_a_page_and_need_no_font_for_suits(default_rules):
    game = played(default_rules.deal(5), 3)
    assert game._repr_svg_() == game.svg()
    assert game.svg().isascii()
    for element in ElementTree.fromstring(game.svg()).iter():
        assert element.tag.removeprefix(SVG) in {"svg", "title", "g", "rect", "path", "text"}
        assert not {"id", "class"} & set(element.attrib)


def test_render_draws_a_deal_or_a_position(tmp_path):
    game = pz.Montana().deal(7)
    assert run("render montana --seed 7").stdout == game.svg()
    titled = f"# </text><script>alert(1)</script>\n{game.position()}"
    assert run("render montana --position - --out", tmp_path / "a.svg", stdin=titled).stdout == ""
    assert (tmp_path / "a.svg").read_text() == game.svg()


def in_dejavu(svg):
    fonts = [str(path) for path in Path("/usr/share/fonts").rglob("DejaVuSans.ttf")]
    if not fonts:
        pytest.skip("DejaVu Sans is not installed")
    png = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, font_files=fonts)
    return Image.open(io.BytesIO(png)).convert("RGB")


def test_resvg_draws_the_whole_caption_where_the_only_font_is_dejavu(default_rules):
    game = default_rules.deal(3)
    while not game.is_over:
        game.play(game.legal_moves()[0])
    picture, without_text = in_dejavu(game.svg()), in_dejavu(re.sub("<text.*</text>", "", game.svg()))
    text_box = ImageChops.difference(picture, without_text).getbbox()
    assert text_box is not None
    assert text_box[2] < picture.width - 4


@pytest.fixture
def replay_file(tmp_path):
    pz.Replay.of(played(pz.TrumpsRow().deal(8), 6), meta="<script>").save(tmp_path / "game.json")
    return tmp_path / "game.json"


@pytest.mark.parametrize(("flag", "moves"), [("--move 0", 0), ("--move 4", 4), ("--move 6", 6), ("", 6)])
def test_render_draws_any_move_of_a_replay(replay_file, flag, moves):
    expected = played(pz.TrumpsRow().deal(8), moves).svg()
    assert run(f"render {flag} --replay", replay_file).stdout == expected
    assert run(f"render {flag} --replay -", stdin=replay_file.read_text()).stdout == expected


def test_render_refuses_what_it_cannot_draw(replay_file):
    assert "give a GAME" in refusal("render")
    assert "--move needs --replay" in refusal("render roman --move 1")
    assert "without GAME" in refusal("render roman --replay", replay_file)
    assert "0 to 6" in refusal("render --move 7 --replay", replay_file)
    assert "0 to 6" in refusal("render --move -1 --replay", replay_file)
    assert "overwrite" in refusal("render --replay", replay_file, "--out", replay_file)
    assert len(pz.Replay.load(replay_file).moves) == 6
