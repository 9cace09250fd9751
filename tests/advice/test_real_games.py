"""A game that was dealt elsewhere says nothing that rests on a card which nobody has seen."""

import copy
import json
import pickle
import re
from pathlib import Path

import pytest

import pazienza as pz
from command_line import refusal, run, run_json
from positions import after, montana, played, pyramid, roman
from real_games import followed, with_unknown_stock

pytestmark = pytest.mark.usefixtures("own_folder")

ROMAN, PYRAMID = pz.Roman(), pz.Pyramid(redeals=0)
WINNABLE = ROMAN.deal(6)


def stored(game):
    """The game in each way of keeping it."""
    through_replay = pz.Replay.loads(pz.Replay.of(game).dumps()).game()
    return [game, game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game)), through_replay]


def won_by_hints(game, **options):
    while not game.is_over:
        game.play(pz.hint(game, **options))
    return game.status == "won"


def test_only_a_setup_without_a_seed_or_an_entered_card_makes_a_game_real(default_rules):
    dealt = default_rules.deal(1)
    real = default_rules.setup(with_unknown_stock(dealt))
    for game in stored(real) + stored(followed(default_rules, 1)[1]):
        assert (game.is_real, pz.Replay.of(game).is_real) == (True, True)
    for game in dealt, real.resample(1), default_rules.setup(dealt.position(), 1):
        assert not any(twin.is_real or pz.Replay.of(twin).is_real for twin in stored(game))


def test_a_search_that_enters_a_card_and_takes_it_back_leaves_the_deal_as_it_was():
    game = pz.Roman(draw="any_time").deal(6)
    game.play("draw", shown=game.unseen[0])
    assert (game.is_real, pz.Replay.of(game).at(0).is_real) == (True, True)
    game.undo()
    assert (game.is_real, pz.solve(game).verdict) == (False, "winnable")


@pytest.mark.parametrize("rules", [ROMAN, pz.Roman(deck=40), pz.Pyramid()], ids=str)
def test_an_unknown_stock_stays_unknown_in_the_text(rules):
    real = rules.setup(with_unknown_stock(rules.deal(3)))
    for moves in 0, 8:
        game = played(real, moves)
        again = rules.setup(game.position())
        assert re.search(r"(?m)^stock:( \w+)? \?$", game.position())
        assert (again.view(), again.unseen, again.key) == (game.view(), game.unseen, game.key)
        assert {twin.position() for twin in stored(game)} == {game.position()}
    assert "?" in pz.Replay.of(real).start
    assert (
        "?"
        in run_json(
            f"deal {rules.name} --position -", stdin=with_unknown_stock(pz.rules(rules.name).deal(3))
        )["position"]
    )


def test_the_solver_gives_no_verdict_on_cards_that_it_made_up():
    text = with_unknown_stock(WINNABLE)
    assert {pz.solve(ROMAN.setup(text, seed)).verdict for seed in range(50)} == {"winnable", "unwinnable"}
    for _ in range(10):
        assert {pz.solve(game).verdict for game in stored(ROMAN.setup(text))} == {"unknown"}


@pytest.mark.parametrize(
    "rules", [pz.Roman(draw="any_time"), ROMAN, PYRAMID, pz.Pyramid(clear="deck")], ids=str
)
def test_a_verdict_on_a_real_game_holds_for_every_stock(rules):
    verdicts = set()
    for seed in [deal.seed for deal, _ in zip(pz.winnable_deals(rules), range(8), strict=False)] + [
        *range(8)
    ]:
        game = rules.deal(seed)
        moves = pz.solve(game).moves or pz.simulate(rules, [seed], "greedy").replay(0).moves
        for move in moves:
            real = pz.Replay(rules=rules, seed=seed, moves=game.history, is_real=True).game()
            found = pz.solve(real)
            verdicts |= {found.verdict} if len(real.unseen) > 1 else set()
            for sample in map(real.resample, range(4)):
                assert found.verdict in ("unknown", pz.solve(sample).verdict)
                assert not found.moves or after(sample, *found.moves).status == "won"
            game.play(move)
    assert len(verdicts) > 1 or "deck" in rules.options.values()


def test_a_real_table_with_redeals_is_winnable_only_without_them():
    lost_round = pz.Montana().deal(27)
    assert pz.solve(lost_round).verdict == "winnable"
    assert pz.solve(pz.Montana().setup(lost_round.position())).verdict == "unknown"
    found = pz.solve(pz.Montana().setup(pz.Montana().deal(1).position()))
    assert (found.replay.status, found.replay.is_real) == ("won", True)
    assert "redeal" not in map(str, found.moves)


@pytest.mark.parametrize("start", [WINNABLE, ROMAN.setup(WINNABLE.position(), 1)], ids=["deal", "position"])
def test_a_game_resumed_at_a_real_table_stays_real(start):
    moves = pz.solve(start).moves
    after_a_draw = moves.index(ROMAN.move("draw")) + 1
    last = next(index for index in range(after_a_draw, len(moves)) if moves[index].kind == "remove")
    pz.Replay.of(after(start, *moves[:last])).save("a.json")
    run("play --resume a.json --real", stdin=f"{moves[last]}\nsave\n")
    assert pz.Replay.load("a.json").game().view() == after(start, *moves[: last + 1]).view()
    assert "nobody knows the order of the stock" in refusal("solve --replay a.json")
    assert "Which card turned up?" in run("play --resume a.json", stdin="1\n" * 9).stdout


def test_a_stock_that_was_typed_in_full_is_known():
    seeds = [deal.seed for deal, _ in zip(pz.winnable_deals(PYRAMID), range(20), strict=False)]
    games = pz.simulate(PYRAMID, seeds, "fair", effort=0.1)
    deal = PYRAMID.deal(games.seeds[~games.won][0])
    Path("deck.txt").write_text(deal.position())
    hinted = run_json("hint pyramid --redeals 0 --position deck.txt")
    assert (hinted["chance"], hinted["estimated"], after(deal, *hinted["line"]).status) == (1, [], "won")

    first, rest = hinted["line"][:10], hinted["line"][10:]
    said = run(
        "play pyramid --redeals 0 --position deck.txt --real", stdin="\n".join([*first, "save g.json"])
    )
    assert "Which card" not in said.stdout
    assert run_json("solve --replay g.json")["verdict"] == "winnable"
    assert run_json("hint --replay g.json")["chance"] == 1
    assert {step["chance"] for step in run_json("review g.json")["steps"]} == {1}
    assert "You won" in run("play --resume g.json", stdin="\n".join(rest)).stdout

    typed = PYRAMID.setup(deal.position())
    assert pz.advise(typed) == pz.advise(deal)
    assert won_by_hints(typed.copy(), known_stock=True)
    assert pz.advise(typed).chance < pz.advise(typed, known_stock=True).chance == 1
    assert (pz.advise(typed).chance < 1, pz.Replay.of(typed).win) == (True, ())


def test_a_review_with_a_known_stock_blames_the_move_that_lost():
    typed = ROMAN.setup(WINNABLE.position())
    games = [played(typed.copy(), 99, seed) for seed in range(20)]
    replay = pz.Replay.of(next(game for game in games if game.status == "lost"))
    steps = pz.review(replay, known_stock=True).steps
    assert [index for index, step in enumerate(steps) if step.cost] == [pz.analyse(replay).losing_move]
    assert not any(step.luck for step in steps)


def test_a_card_that_contradicts_the_typed_stock_makes_it_unknown():
    game = pz.Roman().setup(roman("3H", stock="7C 7S 4D 6D"))
    assert pz.solve(game).verdict == "winnable"
    game.play("draw", shown="4D")
    for twin in stored(game):
        assert pz.solve(twin).verdict == "unknown"
        with pytest.raises(pz.PazienzaError, match="nobody knows"):
            pz.advise(twin, known_stock=True)


@pytest.mark.parametrize(
    ("rules", "text"),
    [(pz.Montana(), montana(redeals=3)), (pz.Pyramid(), pyramid("KS", redeals=3))],
    ids=["m", "p"],
)
def test_more_redeals_than_the_rules_give_are_refused_but_open_where_they_were_stored(rules, text):
    with pytest.raises(pz.ParseError, match="--redeals 3"):
        rules.setup(text, 0)
    record = {
        "format": "pazienza-replay",
        "version": 1,
        "game": rules.name,
        "seed": 0,
        "moves": [],
        "start": text,
    }
    game = pz.Replay.loads(json.dumps(record)).game()
    assert (game.position(), game.rules.redeals) == (text, 3)
