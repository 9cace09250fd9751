"""The inputs of the sweep. A statement in `cases.py` may use each of their names."""

import json
import os
import pickle
import subprocess
import sys
import uuid
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray
from pysol_saves import parts_of, pickled

import pazienza as pz
from pazienza import _core, gym, reference
from pazienza._base.budget import Budget
from pazienza._rules import GAMES, AnyRules
from sweep.board import Board

MODULES = {"pz": pz, "gym": gym, "reference": reference, "_core": _core, "json": json, "pickle": pickle}
_FIRST_SEED = 5000
_MOVES_OF_A_SMALL_GAME = 10


def variants() -> list[AnyRules]:
    """Each game under its default rules, and with each option changed by itself."""
    found = []
    for kind in GAMES.values():
        default, types = kind(), get_type_hints(kind)
        found.append(default)
        for name, value in default.options.items():
            others = get_args(types[name]) or ([True, False] if types[name] is bool else [0])
            found += [replace(default, **{name: other}) for other in others if other != value]
    return found


class Sample:
    """A small sample has ten moves and ten seeds. A large one has ten times the usual redeals and seeds."""

    # The searches get small budgets, where the cost of the code around them shows.
    nodes = 20_000
    effort = 0.02
    budget = Budget(nodes, 2**30)

    def __init__(self, rules: AnyRules, *, is_large: bool) -> None:
        self.name = f"{rules!r}, {'large' if is_large else 'small'}"
        self.is_large = is_large
        if is_large and "redeals" in rules.options:
            rules = replace(rules, redeals=10 * rules.redeals)
        self.rules = rules
        self.seeds = range(_FIRST_SEED, _FIRST_SEED + (10_000 if is_large else 10))
        self.few_seeds = self.seeds[: 100 if is_large else 1]  # For calls that search, or play in Python.
        games = pz.simulate(rules, self.seeds)
        longest = games.replay(games.moves.argmax())
        # The game stops short of its end, so that there is a move to play and to ask about.
        count = len(longest.moves) - 2
        self.game = longest.at(count if is_large else min(count, _MOVES_OF_A_SMALL_GAME))
        self.replay = pz.Replay.of(self.game)
        self.start = self.replay.at(0)
        self.move = self.game.legal_moves()[0]
        self.card = next(card for move in rules.moves for card in move.cards if str(card) == "7H")
        self.position = self.start.position()
        self.text = self.replay.dumps()
        self.flags = " ".join([rules.name, *(_flag(*option) for option in rules.options.items())])
        self.span = f"{self.seeds.start}..{self.seeds.stop}"
        self.few_span = f"{self.few_seeds.start}..{self.few_seeds.stop}"
        self.replay.save("game.json")
        pz.write_replays("games.jsonl", self.replays)
        Path("table.txt").write_text(self.position)

    @cached_property
    def replays(self) -> list[pz.Replay]:
        return [self.replay] * len(self.few_seeds)

    @cached_property
    def positions(self) -> list[pz.Game]:
        return [self.replay.at(count) for count in range(len(self.replay.moves) + 1)]

    @cached_property
    def view_text(self) -> str:
        return json.dumps(self.game.view())

    @cached_property
    def record(self) -> object:
        return json.loads(self.text)

    @cached_property
    def seeds_to_a_win(self) -> range:
        return range(self.seeds.start, next(pz.winnable_deals(self.rules, self.seeds.start)).seed + 1)

    @cached_property
    def pysol_save(self) -> str:
        """A Montana game as long as `game`, because PySolFC lacks most of the variants."""
        whole = pz.simulate(pz.Montana(redeal="any_time"), ["pysol:1"], "greedy").replay(0)
        game = whole.at(min(len(whole.moves), len(self.replay.moves)))
        Path("game.pso").write_bytes(pickled(parts_of(game)))
        return "game.pso"

    @cached_property
    def simulation(self) -> pz.Simulation:
        return pz.simulate(self.rules, self.seeds)

    @cached_property
    def survey(self) -> pz.Survey:
        return pz.survey(self.rules, self.few_seeds, self.nodes)

    @cached_property
    def solution(self) -> pz.Solution:
        return pz.solve(self.game, self.nodes)

    @cached_property
    def advice(self) -> pz.Advice | None:
        return pz.advise(self.game.copy(), self.effort)

    @cached_property
    def review(self) -> pz.Review:
        return pz.review(self.replay, self.effort)

    @cached_property
    def analysis(self) -> pz.Analysis:
        return pz.analyse(self.replay, self.nodes)

    @cached_property
    def report(self) -> pz.CrosscheckReport:
        return pz.crosscheck(self.rules, [1])

    @cached_property
    def reference_game(self) -> reference.Game:
        game = reference.deal(self.rules, self.game.seed)
        for move in self.game.history:
            game.play(str(move))
        return game

    @cached_property
    def env(self) -> gym.Env:
        env = gym.Env(self.rules.name, render_mode="ansi", **self.rules.options)
        env.reset(seed=1)
        return env

    @cached_property
    def envs(self) -> gym.VectorEnv:
        envs = gym.VectorEnv(
            self.rules.name, num_envs=len(self.seeds), render_mode="ansi", **self.rules.options
        )
        envs.reset(seed=1)
        return envs

    @cached_property
    def actions(self) -> NDArray[np.int64]:
        return np.zeros(len(self.seeds), np.int64)

    @cached_property
    def board(self) -> Board:
        return Board(self.replay)

    def fresh(self) -> pz.Game:
        """The game without the advice that it remembers."""
        return self.replay.game()

    def played_by_hand(self) -> None:
        game = self.rules.deal(self.replay.seed)
        for move in self.replay.moves:
            game.play(move)

    def read(self, name: str) -> str:
        return Path(name).read_text()

    def write_safely(self, *lines: str) -> None:
        with Path("part").open("w") as file:
            print(*lines, sep="\n", file=file, flush=True)
            os.fsync(file.fileno())
        Path("part").replace("saved.json")

    def new_name(self) -> str:
        return uuid.uuid4().hex

    def command(self, words: str) -> None:
        self._python("-m", "pazienza", *words.split())

    def start_up(self, *modules: str) -> None:
        """A process that loads the package, and the libraries that a command cannot do without."""
        self._python("-c", f"import {', '.join(['pazienza', *modules])}")

    def _python(self, *words: str) -> None:
        subprocess.run([sys.executable, *words], input=b"", capture_output=True, check=True)


def _flag(name: str, value: object) -> str:
    flag = f"--{name.replace('_', '-')}"
    if isinstance(value, bool):
        return flag if value else ""
    return f"{flag} {value}"
