"""The command line's frame, and the commands that wrap one call."""

import re
from itertools import pairwise

import pytest

import pazienza as pz
from command_line import commands, refusal, run, run_json
from positions import FRENCH, after

LAST_SEED = 2**64 - 1


def test_version():
    assert run("--version").stdout == f"pazienza {pz.__version__}\n"


@pytest.mark.parametrize("name", commands())
def test_help_has_an_example_on_a_line_of_its_own(name):
    assert f"\n    pazienza {name} " in run(f"{name} --help").stdout


@pytest.mark.parametrize(
    ("words", "rules"),
    [
        ("roman --deck 40 --draw any_time", pz.Roman(deck=40, draw="any_time")),
        ("Trumps_Row --redeals 0", pz.TrumpsRow(redeals=0)),
        ("montana --redeal any-time --fixed-suits", pz.Montana(redeal="any_time", fixed_suits=True)),
    ],
)
def test_deal_takes_the_rule_flags_and_prints_what_it_reads(words, rules):
    position = rules.deal(LAST_SEED).position()
    record = run_json(f"deal {words} --seed {LAST_SEED}")
    assert (record["game"], record["rules"]) == (rules.name, rules.options)
    assert (record["seed"], record["position"]) == (str(LAST_SEED), position)
    text = run(f"deal {words} --seed {LAST_SEED}").stdout
    assert run_json(f"deal {words} --position -", stdin=text.encode("utf-16"))["position"] == position
    assert run("deal" + text.splitlines()[0].removeprefix("#")).stdout == text


def test_a_fresh_deal_tells_its_seed():
    record = run_json("deal montana")
    assert pz.Montana().deal(record["seed"]).position() == record["position"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("deal [bold]klondike[/]", "unknown game '[bold]klondike[/]'"),
        ("deal roman --redeals 0", "roman has no --redeals"),
        ("deal roman --fixed-suits", "roman has no --fixed-suits"),
        ("deal montana --deck 52", "montana has no --deck"),
        ("deal roman --deck 41", "52 or 40"),
        ("deal roman --draw never", "'never'"),
        ("deal roman --seed -1", "'-1'"),
        ("deal roman --seed pysol:1", "PySolFC"),
        ("deal roman --position missing.txt", "missing.txt: No such file"),
        ("deal roman --position -", "standard input: "),
        ("simulate roman --seeds 10", "0..1000"),
        ("simulate roman --seeds 5..5", "empty"),
        (f"simulate roman --seeds 0..{2**64 + 1}", "out of range"),
        ("simulate roman --seeds 0..5 --seed 1", "not both"),
        ("simulate roman --player best", "'random', 'greedy' or 'fair'"),
        ("simulate roman --effort nan", "effort"),
        ("survey roman --max-nodes lots", "--max-nodes"),
        ("survey roman --max-memory lots", "--max-memory"),
        ("survey roman --winnable 1 --out x.csv", "--out"),
        ("survey montana --winnable 1 --seed pysol:1", "integer seeds"),
        ("solve roman --timeout -1", "timeout"),
        ("hint roman", "--position"),
        ("analyse missing.json", "missing.json"),
        ("bench --seconds nan", "--seconds"),
    ],
)
def test_bad_usage_is_one_line_with_its_cause(words, cause):
    (line,) = refusal(words, stdin="").splitlines()
    assert cause in line


def test_an_unforeseen_error_is_no_traceback(monkeypatch):
    monkeypatch.setattr(pz.Roman, "deal", lambda *_: 1 // 0)
    assert refusal("deal roman").startswith("Error: ZeroDivisionError")


def test_simulate_gives_the_calls_totals():
    result = pz.simulate(pz.Roman(), range(5, 2000), "greedy")
    words = "simulate roman --seeds 5..2_000 --player greedy"
    record = run_json(words)
    assert (record["seeds"], record["games"], record["wins"]) == ("5..2000", 1995, result.wins)
    assert (record["win_rate"], tuple(record["interval"])) == (result.win_rate, result.interval)
    shown = run(words)
    assert (f"won {result.wins:,} of 1,995" in shown.stdout, shown.stderr) == (True, "")
    assert run_json("simulate montana --seed pysol:24")["games"] == 1


def test_survey_gives_the_calls_totals():
    result = pz.survey(pz.Roman(), range(1000), max_nodes=20, max_memory=3 << 29)
    words = "survey roman --max-nodes 20 --max-memory 1.5GiB"
    record = run_json(words)
    assert [record[verdict] for verdict in pz.Verdict] == [result.winnable, result.unwinnable, result.unknown]
    assert (record["max_nodes"], record["max_memory"]) == (20, 3 << 29)
    assert f"{result.winnable} winnable" in run(words).stdout


def test_survey_lists_winnable_seeds_within_the_range():
    survey = pz.survey(pz.Roman(), range(50, 400))
    expected = [str(seed) for seed in survey.seeds[survey.verdicts == "winnable"]]
    listed = run_json("survey roman --winnable 3 --seeds 50..400")["deals"]
    assert [deal["seed"] for deal in listed] == expected[:3]
    result = run("survey roman --winnable 999 --seeds 50..400")
    assert result.stdout.split() == expected
    assert f"only {len(expected)} of 999" in result.stderr


def test_solve_prints_and_saves_its_win(tmp_path):
    path = tmp_path / "win.json"
    record = run_json("solve trumps-row --seed pysol:24 --save", path)
    game = pz.Replay.load(path).game(issued=pz.TrumpsRow().deal("pysol:24"))
    assert (game.status, record["verdict"]) == ("won", "winnable")
    assert record["moves"] == [str(move) for move in game.history]
    assert run("solve trumps-row --seed pysol:24").stdout.partition("\n")[2].split() == record["moves"]


def test_solve_saves_nothing_without_a_win(tmp_path):
    result = run("solve montana --seed 1 --max-nodes 1 --save", tmp_path / "win.json")
    assert (result.exit_code, list(tmp_path.iterdir())) == (0, [])
    assert "unknown" in result.stdout
    assert "not written" in result.stderr


ROMAN_POSITION = pz.Roman().deal(1).position()
LOST_IN_ONE_ROUND = 27
UNKNOWN_STOCK = ROMAN_POSITION.partition("stock:")[0] + "stock: ?"


@pytest.mark.parametrize(
    ("game", "text"), [("roman", UNKNOWN_STOCK), ("montana", pz.Montana().deal(LOST_IN_ONE_ROUND).position())]
)
def test_solve_needs_a_seed_for_a_future_that_the_text_lacks(game, text):
    message = refusal(f"solve {game} --position -", stdin=text)
    assert "--seed" in message
    assert "pazienza hint" in message
    expected = pz.solve(pz.rules(game).setup(text, 7), max_nodes=9999)
    assert (
        run_json(f"solve {game} --position - --seed 7 --max-nodes 9999", stdin=text)["nodes"]
        == expected.nodes
    )


def test_solve_needs_no_seed_for_a_future_in_the_text():
    assert run_json("solve roman --position -", stdin=ROMAN_POSITION)["verdict"] != "unknown"
    text = pz.Montana(redeals=0).deal(1).position()
    assert run_json("solve montana --position - --max-nodes 1", stdin=text)["verdict"] == "unknown"


def test_hint_on_a_real_table_and_in_a_finished_game():
    move = str(pz.hint(pz.Roman().deal(1), effort=0.1))
    assert run("hint roman --position - --effort 0.1", stdin=UNKNOWN_STOCK).stdout == f"{move}\n"
    assert run_json("hint roman --seed 1 --effort 0.1")["move"] == move
    over = pz.simulate(pz.Montana(), [1]).replay(0).game()
    assert run_json("hint montana --position -", stdin=over.position())["move"] is None
    assert over.status in run("hint montana --position -", stdin=over.position()).stdout


def test_analyse_names_the_losing_move(tmp_path):
    seeds = range(300)
    games, deals = pz.simulate(pz.Roman(), seeds), pz.survey(pz.Roman(), seeds)
    replay = games.replay((~games.won & (deals.verdicts == "winnable")).argmax())
    analysis, path = pz.analyse(replay), tmp_path / "game.json"
    replay.save(path)
    record, index = run_json("analyse", path), analysis.losing_move
    assert (tuple(record["verdicts"]), record["losing_move"]) == (analysis.verdicts, index)
    assert f"Move {index + 1}, {replay.moves[index]}, threw" in run("analyse -", stdin=replay.dumps()).stdout


def test_analyse_says_when_its_time_ran_out():
    replay = pz.simulate(pz.Montana(redeals=0), [1]).replay(0)
    printed = run("analyse - --timeout 0 --threads 2", stdin=replay.dumps()).stdout
    assert printed.startswith("unknown at the start\n")
    assert "--timeout" in printed


def test_analyse_fails_its_check_on_an_illegal_move():
    text = '{"format": "pazienza-replay", "version": 1, "game": "montana", "seed": "1", "moves": ["redeal"]}'
    assert run("analyse -", stdin=text).exit_code == 1


def test_bench_measures_every_game():
    record = run_json("bench --seconds 0")
    assert record["vector_path"] in ("portable", "avx2", "avx512")
    assert record["versions"]["pazienza"] == pz.__version__
    assert set(record["per_second"]) == {"roman", "trumps-row", "montana", "addiction", "pyramid"}
    assert all(rate > 0 for rates in record["per_second"].values() for rate in rates.values())
    assert f"Vector path: {record['vector_path']}" in run("bench --seconds 0").stdout


@pytest.mark.parametrize("command", ["deal", "simulate", "hint"])
def test_a_pasted_pysol_number_deals_the_integers_game_with_a_note(command):
    pasted, plain = (run(f"{command} montana --seed {seed}") for seed in (f"{123456:020}", "123456"))
    assert (pasted.stdout, "Note" in plain.stderr) == (plain.stdout, False)
    assert "pysol:123456" in pasted.stderr


def test_a_typed_deck_of_pyramid_is_solved_in_steps_that_can_be_followed():
    game = next(pz.winnable_deals(pz.Pyramid())).solution.at(0)
    deck = " ".join(word for word in game.position().split() if word in FRENCH).replace("10", "T").lower()
    head, *steps = run("solve pyramid --position - --shorten", stdin=deck).stdout.splitlines()
    assert f"winnable in {len(pz.solve(game, shorten=True).moves)} moves" in head
    for step in steps:
        if draws := re.search(r"Draw (\d+) cards?, until (\w+)", step):
            game = after(game, *["draw"] * int(draws[1]))
            assert draws[2] == (str(game.stock[0]) if game.stock else str(game.waste[-1]))
        elif "Turn the waste over" in step:
            game.play("redeal")
        else:
            places = {
                str(card): f"row {y}, place {x}"
                for y, row in enumerate(game.pyramid, 1)
                for x, card in enumerate(row, 1)
            }
            places |= {str(card): pile for pile in ("stock", "waste") for card in getattr(game, pile)}
            named = dict(re.findall(r"(\w+) \((.*?)\)", step))
            assert named.items() <= places.items()
            game.play("+".join(named))
    assert game.status == "won"
    assert not any("Draw" in one and "Draw" in other for one, other in pairwise(steps))


@pytest.mark.parametrize("rules", [pz.Roman(), pz.Pyramid()], ids=repr)
def test_the_steps_of_a_win_can_be_followed_without_the_suits(rules):
    game = rules.deal(next(pz.winnable_deals(rules)).seed)
    ranks = game.position().translate(dict.fromkeys(b"CSHD"))
    steps = run(f"solve {rules.name} --position -", stdin=ranks).stdout.splitlines()[1:]
    for step in steps:
        if count := re.search(r"Draw (\d+)", step):
            moves = ["draw"] * int(count[1])
        elif "Remove" in step:
            tops = {"waste": game.waste[-1:], "stock": getattr(game, "stock", ())[:1]}
            places = re.findall(r"\((?:row (\d), place (\d)|(\w+))\)", step)
            cards = [tops[pile][0] if pile else game.pyramid[int(y) - 1][int(x) - 1] for y, x, pile in places]
            moves = ["+".join(map(str, cards))]
        else:
            moves = ["redeal"]
        for move in moves:
            game.play(move)
    assert (game.status, len(steps) < len(game.history)) == ("won", True)
