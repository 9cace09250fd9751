"""What is timed: each public name, and the nearest relative that should be about as quick.

The statements use the names of `sample.py`. A relative is a sibling that does nearly the same work, the
engine's own call, or the library call that any program would need for the job.
"""

from collections.abc import Callable
from typing import NamedTuple

import pazienza as pz
from sweep.names import properties
from sweep.sample import Sample

_Filter = Callable[[Sample], bool]


def _always(_sample: Sample) -> bool:
    return True


def _with_stock(sample: Sample) -> bool:
    return not isinstance(sample.game, pz.GapsGame)


def _is_pyramid(sample: Sample) -> bool:
    return isinstance(sample.game, pz.PyramidGame)


def _has_quick_searches(sample: Sample) -> bool:
    """The board searches at full effort, which takes minutes in a gap game without redeals."""
    return _with_stock(sample) or sample.rules.redeals > 0


def _once(sample: Sample) -> bool:
    return sample.rules == pz.Montana() and not sample.is_large


def _small(sample: Sample) -> bool:
    """For a call whose input has no size."""
    return not sample.is_large


class Case(NamedTuple):
    name: str
    call: str
    relative: str
    setup: str = ""  # It runs before each `call`, and is not timed.
    applies_to: _Filter = _always


_COPY = "game.copy()"
_DEAL = "rules.deal(1)"
_TEXT = "game.position()"

_GAMES = [
    Case("rules", "pz.rules(rules.name)", "type(rules)()"),
    Case("seed_from_text", "pz.seed_from_text('today')", _DEAL),
    Case("Rules.deal", _DEAL, "start.copy()"),
    Case("Rules.deal", "rules.deal()", _DEAL),
    Case("Rules.setup", "rules.setup(position, 1)", f"{_DEAL}.position()"),
    Case("Rules.setup", "rules.setup(position)", "rules.setup(position, 1)"),
    Case("Rules.move", "rules.move(str(move))", _COPY),
    *(Case(f"{game}.value", "rules.value(card)", _COPY, "", _with_stock) for game in ("Roman", "Pyramid")),
    Case("Game.legal_moves", "game.legal_moves()", _COPY),
    Case("Game.forward_moves", "game.forward_moves()", "game.legal_moves()"),
    Case("Game.play", "game.copy().play(str(move))", _COPY),
    Case("Game.undo", "game.play(move); game.undo()", "game.copy().play(move)"),
    Case("Game.copy", _COPY, "game.history"),
    Case("Game.copy", "pickle.loads(pickle.dumps(game))", "pickle.loads(pickle.dumps(text)); replay.game()"),
    Case("Game.reveals", "game.reveals(move)", "game.legal_moves()"),
    Case("Game.locate", "game.locate(card)", "game.legal_moves()"),
    Case("Game.destination", "game.destination(move)", "game.legal_moves()"),
    Case("Game.position", _TEXT, _DEAL),
    Case("Game.resample", "game.resample(1)", _DEAL),
    Case("Game.observation", "game.observation()", _TEXT),
    Case("Game.action_mask", "game.action_mask()", _TEXT),
    Case("Game.perft", "game.perft(2)", "[game.copy().legal_moves() for _ in game.legal_moves()]"),
    Case("Game.rollout", "game.rollout(1)", "pz.simulate(game, [1], threads=1)"),
    Case("Game.view", "game.view()", "json.loads(view_text)"),
    Case("Game.view", "str(game)", "game.view()"),
    Case("Game.svg", "game.svg()", "str(game)"),
]

_REPLAYS = [
    Case("Replay.of", "pz.Replay.of(game)", "replay.game()"),
    Case("Replay.game", "replay.game()", "played_by_hand()"),
    Case("Replay.at", "replay.at(len(replay.moves))", "replay.game()"),
    Case("Replay.dumps", "replay.dumps()", "json.dumps(record)"),
    Case("Replay.loads", "pz.Replay.loads(text)", "json.loads(text); pz.Replay.of(game)"),
    Case("Replay.save", "replay.save('saved.json')", "write_safely(replay.dumps())"),
    Case("Replay.load", "pz.Replay.load('game.json')", "pz.Replay.loads(read('game.json'))"),
    Case("Replay.from_pysol", "pz.Replay.from_pysol(pysol_save)", "pz.Replay.load('game.json').game()"),
    Case("Replay.html", "replay.html()", "[one.svg() for one in positions]"),
    Case(
        "write_replays",
        "pz.write_replays('saved.json', replays)",
        "write_safely(*map(pz.Replay.dumps, replays))",
    ),
    Case(
        "read_replays",
        "list(pz.read_replays('games.jsonl'))",
        "[*map(pz.Replay.loads, read('games.jsonl').splitlines())]",
    ),
]

_RANDOM = "pz.simulate(rules, seeds, threads=1)"
_GREEDY = "pz.simulate(rules, seeds, 'greedy', threads=1)"
_SOLVE_EACH = "[pz.solve(rules.deal(seed), nodes) for seed in few_seeds]"
_SURVEY = "pz.survey(rules, few_seeds, nodes, threads=1)"

_BATCHES = [
    Case("simulate", _RANDOM, "[start.rollout(seed) for seed in seeds]"),
    Case("simulate", "pz.simulate(rules, seeds)", _RANDOM),
    Case("simulate", "pz.simulate(rules, list(seeds), threads=1)", _RANDOM),
    Case("simulate", "pz.simulate(rules, seeds, threads=1, keep=False)", _RANDOM),
    Case("simulate", "pz.simulate(rules, seeds, threads=1, forward_only=True)", _RANDOM),
    Case("simulate", "pz.simulate(start, seeds, threads=1)", _RANDOM),
    Case("simulate", _GREEDY, "[start.rollout(seed, 'greedy') for seed in seeds]"),
    Case(
        "trajectories",
        "pz.trajectories(rules, few_seeds, 'greedy', threads=1)",
        "pz.simulate(rules, few_seeds, 'greedy', threads=1)",
    ),
    Case("survey", _SURVEY, _SOLVE_EACH),
    Case("Simulation.replay", "simulation.replay(0)", "start.rollout(1); pz.Replay.of(game)"),
    Case("Simulation.columns", "simulation.columns()", "[actions.copy() for _ in range(4)]"),
    Case("Survey.columns", "survey.columns()", "simulation.columns()"),
]

_ADVISE = "pz.advise(fresh(), effort)"
_ENGINE_ADVICE = "_core.advise(fresh(), effort, threads=1, known_stock=False, only_best=False)"
_SOLVE = "pz.solve(game, nodes)"
_REVIEW = "pz.review(replay, effort)"

_SEARCHES = [
    Case("solve", _SOLVE, "_core.solve(game, budget, None, False, 1, None)"),
    Case("solve", "pz.solve(game, nodes, threads=2)", _SOLVE),
    Case(
        "maximise",
        "pz.maximise(game, max_nodes=nodes)",
        "_core.maximise(game, (0, 999, False), budget, None, 1, None)",
    ),
    Case("advise", _ADVISE, _ENGINE_ADVICE),
    Case("advise", "pz.advise(fresh(), effort, threads=2)", _ADVISE),
    Case("hint", "pz.hint(fresh(), effort)", _ENGINE_ADVICE),
    Case("chances", "pz.chances(fresh(), effort)", _ENGINE_ADVICE),
    Case("review", _REVIEW, "[pz.advise(one.copy(), effort) for one in positions]"),
    Case("analyse", "pz.analyse(replay, nodes)", "[pz.solve(one, nodes) for one in positions]"),
    Case(
        "winnable_deals",
        "next(pz.winnable_deals(rules, seeds.start))",
        "pz.survey(rules, seeds_to_a_win, 10**6, threads=1)",
        "",
        _small,
    ),
    Case("Advice.describe", "advice.describe()", "repr(game)"),
    Case("Solution.replay", "solution.replay", "replay.game(); pz.Replay.of(game); start.rollout(1)"),
    Case("Review.columns", "review.columns()", "[vars(step).copy() for step in review.steps]"),
    Case("Review.html", "review.html()", "replay.html()"),
]

_REFERENCE_MOVE = "reference_game.copy().play(str(move))"

# The reference engine is never tuned, so its calls are only compared with each other.
_REFERENCE = [
    Case("crosscheck", "pz.crosscheck(rules, [1])", "pz.crosscheck(rules, [1], reference.deal)", "", _small),
    Case("reference.deal", "reference.deal(rules, 1)", _REFERENCE_MOVE),
    Case("reference.setup", "reference.setup(rules, position, 1)", "reference.deal(rules, 1)"),
    Case("reference.Game.play", _REFERENCE_MOVE, "reference_game.copy().legal_moves()"),
    Case("reference.Game.undo", "reference_game.play(str(move)); reference_game.undo()", _REFERENCE_MOVE),
    Case("reference.Game.reveals", "reference_game.reveals(str(move))", _REFERENCE_MOVE),
    Case(
        "reference.Game.perft", "reference_game.perft(1)", f"[{_REFERENCE_MOVE} for _ in game.legal_moves()]"
    ),
    *(
        Case(f"reference.Game.{name}", f"reference_game.{name}()", _REFERENCE_MOVE)
        for name in ("copy", "legal_moves", "position")
    ),
]

_OBSERVE = "game.observation(); game.action_mask()"

_ENVIRONMENTS = [
    Case("gym.Env.reset", "env.reset()", f"{_DEAL}; {_OBSERVE}"),
    Case(
        "gym.Env.step",
        "env.step(env.action_masks().argmax())[2] and env.reset()",
        f"game.copy().play(move); {_OBSERVE}; game.action_mask().argmax()",
    ),
    Case("gym.Env.action_masks", "env.action_masks()", "game.action_mask()"),
    Case("gym.Env.render", "env.render()", "str(game)"),
    Case("gym.Env.replay", "env.replay()", "pz.Replay.of(game)", "env.reset()"),
    Case("gym.VectorEnv.reset", "envs.reset()", "[rules.deal(seed).observation() for seed in seeds]"),
    Case("gym.VectorEnv.step", "envs.step(actions)", "envs.reset()"),
    Case("gym.VectorEnv.render", "envs.render()", "[str(start) for _ in seeds]", "", _small),
    Case("gym.VectorEnv.replay", "envs.replay(0)", "pz.Replay.of(game)"),
]


def _command(words: str, call: str, *modules: str) -> Case:
    """A command is compared with a script that makes its call."""
    return Case(f"pazienza {words.split()[0]}", f"command(f'{words}')", f"start_up(*{modules}); {call}")


_COMMANDS = [
    _command("deal {flags} --seed 1", _DEAL),
    _command("deal {flags} --position table.txt", "rules.setup(position)"),
    _command("hint --replay game.json --effort {effort}", _ADVISE),
    _command("solve --replay game.json --max-nodes {nodes}", _SOLVE),
    _command("simulate {flags} --seeds {span}", _RANDOM, "numpy"),
    _command("simulate {flags} --seeds {span} --out {new_name()}.csv", _RANDOM, "numpy"),
    _command("survey {flags} --seeds {few_span} --max-nodes {nodes}", _SURVEY, "numpy"),
    _command("review game.json --effort {effort}", _REVIEW),
    _command("analyse game.json --max-nodes {nodes}", "pz.analyse(replay, nodes)"),
    _command("verify games.jsonl", "[one.game() for one in pz.read_replays('games.jsonl')]"),
    _command("render --replay game.json", "game.svg()"),
    _command("render --replay game.json --out game.html", "replay.html()", "jinja2"),
    _command("crosscheck {flags} --seeds 1..2", "pz.crosscheck(rules, [1])"),
    _command("play --resume game.json", "replay.save('saved.json')"),
    _command("bench --seconds 0.001", "pass", "numpy")._replace(applies_to=_once),
]


def _request(
    kind: str, fields: str, work: str, setup: str = "board.open_game()", applies_to: _Filter = _always
) -> Case:
    """A request is compared with an empty one, and the work that it cannot do without."""
    return Case(
        f"board {kind}", f"board.send('{kind}', {fields})", f"board.ping(); {work}", setup, applies_to
    )


def _start_request(kind: str, fields: str, work: str) -> Case:
    return Case(f"start {kind}", f"board.start('{kind}', {fields})", f"board.ping(); {work}")


_SAVE = "pz.Replay.of(game).save('saved.json')"
_FORM, _READ = "board.open_form()", "rules.setup(position.lower())"
_REAL = "board.open_real_game()"
_OPEN = "pz.Replay.load('game.json').game()"

_REQUESTS = [
    _request("GetState", "", "game.svg()"),
    _request("GetPosition", "at=1", "replay.at(1).view()"),
    _request("Play", "move=str(move)", _SAVE),
    _request("Undo", "", _SAVE),
    _request("Redo", "", _SAVE, "board.open_game(); board.send('Undo')"),
    _request("ChooseLine", "line=0", _SAVE),
    _request("Stop", "", "game.svg()"),
    _request("Advise", "", "pz.advise(fresh())"),
    _request("Solve", "", "pz.maximise(game, shorten=True)", applies_to=_has_quick_searches),
    _request("Review", "", "pz.review(replay)", applies_to=_has_quick_searches),
    _request("NewGame", "", "next(pz.winnable_deals(rules, level='medium'))", applies_to=_once),
    _request("PutCard", "card=str(card)", _READ, _FORM),
    _request("Erase", "", _READ, _FORM),
    _request("SelectCell", "cell=1", _READ, _FORM),
    _request("FillBox", "box='remarks', text='Kitchen table'", _READ, _FORM),
    _request("TypeText", "text=position", f"{_READ}; {_SAVE}", _FORM),
    _request("Correct", "", _READ, _REAL),
    _request("Cancel", "", _SAVE, f"{_REAL}; board.send('Correct')"),
    _request("SubmitTable", "", f"{_READ}; {_SAVE}", f"{_REAL}; board.send('Correct')"),
    _request("EnterCard", "card=str(start.unseen[0])", _SAVE, "board.draw_unknown_card()", _is_pyramid),
    _start_request("GetRules", "rules=board.rules", _DEAL),
    _start_request("DealSeed", "rules=board.rules, seed='1'", _DEAL),
    _start_request("DealPuzzle", "rules=board.rules, level='any'", _DEAL),
    _start_request("EnterTable", "rules=board.rules", _DEAL),
    _start_request("OpenSaved", "name='game.json'", f"{_OPEN}; {_SAVE}"),
    _start_request("OpenUpload", "rules=board.rules, name='a', content=board.upload", f"{_OPEN}; {_SAVE}"),
    _start_request("Stop", "", "pass"),
]

# The value of the sample that stands for each class.
_INSTANCES = {
    "Card": "card",
    "Move": "move",
    "CrosscheckReport": "report",
    "reference.Game": "reference_game",
    **dict.fromkeys(["RomanGame", "PyramidGame", "GapsGame"], "game"),
}


def _property(name: str) -> Case:
    """Reading a property should cost about as much as listing the moves."""
    owner, _, member = name.rpartition(".")
    instance = _INSTANCES.get(owner, owner.lower())
    relative = "reference_game.legal_moves()" if owner == "reference.Game" else "game.history"
    return Case(
        name, f"{instance}.{member}", relative, "", lambda sample: hasattr(getattr(sample, instance), member)
    )


CASES = [*_GAMES, *_REPLAYS, *_BATCHES, *_SEARCHES, *_REFERENCE, *_ENVIRONMENTS, *_COMMANDS, *_REQUESTS]
CASES += [_property(name) for name in sorted(set(properties()) - {case.name for case in CASES})]
