"""Moves, entered cards, undos, hints, saves, resumes and pickles, in any order, keep what a player knows.

It drives the private `Session`: the command can neither pickle a game nor lower the effort of a hint.
"""

import os
import pickle
import random
import re
from pathlib import Path

import pytest

import pazienza as pz
from pazienza._play.dealer import Dealer
from pazienza._play.playthrough import Playthrough
from pazienza._play.saving import SaveFile
from pazienza._play.session import Session
from positions import after
from real_games import shown_by

pytestmark = pytest.mark.usefixtures("own_folder")

STEPS = 120
# At this effort a new search finds hardly any win, so a certain one must have been kept.
FEEBLE = 0.0001


def session_of(save_file):
    return Session(save_file.game.rules, Dealer(), Playthrough(save_file))


class Player:
    """Plays in a session, beside a `table` that has the true cards."""

    def __init__(self, rules, seed, kind):
        self.rng, self.table = random.Random(seed), rules.deal(seed)
        text = self.table.position()
        if kind == "real":
            text = re.sub(r"(stock:( \w+)?).*", r"\1 ?" if rules.name == "pyramid" else "stock: ?", text)
        self.is_real = kind != "dealt"
        self.session = session_of(SaveFile(rules.setup(text) if self.is_real else rules.deal(seed)))
        # The moves of the longest game that has not been left for another move.
        self.longest = ()
        # The moves from the start to a certain win, and where the part without new cards begins.
        self.win, self.certain_from = (), 0
        self.certain_checks = 0

    @property
    def game(self):
        return self.session.game

    def play(self, move):
        self.table.play(move)
        if not self.session.play(move):
            self.session.play(move, shown_by(self.table, move))
        if self.longest[: len(self.game.history)] != self.game.history:
            self.longest = self.game.history

    def move(self):
        for _ in range(self.rng.randint(1, 6)):
            if not self.game.is_over:
                self.play(self.rng.choice(self.game.legal_moves()))

    def approach_the_win(self):
        """Random moves and a few hints seldom get as far as a certain win."""
        for move in pz.solve(self.table, 20_000).moves[: -self.rng.randint(1, 20)]:
            self.play(move)

    def hint(self):
        if (advice := pz.advise(self.game, 0.05)) is None:
            return
        if advice.chance == 1 and not self.reveals(advice.line):
            self.win, self.certain_from = self.game.history + advice.line, self.start_of_open_play()
        for move in advice.line[: self.rng.randint(0, 20)]:
            self.play(move)

    def reveals(self, line):
        return any(after(self.game, *line[:index]).reveals(move) for index, move in enumerate(line))

    def start_of_open_play(self):
        earlier = self.game.copy()
        while earlier.history and not earlier.reveals(earlier.undo()):
            pass
        moves = self.game.history[len(earlier.history) :]
        return len(earlier.history) + bool(moves and earlier.reveals(moves[0]))

    def take_back(self, count):
        for _ in self.session.go_back_to(max(0, len(self.game.history) - count)):
            self.table.undo()

    def undo(self):
        self.take_back(self.rng.randint(1, 4))

    def restart(self):
        self.take_back(len(self.game.history))

    def redo(self):
        if self.session.playthrough.redo_stack:
            self.session.redo()
            self.table.play(self.game.history[-1])

    def save(self):
        self.rng.choice([self.session.playthrough.save, self.session.playthrough.autosave])()
        self.assert_saved()

    def resume(self):
        path, _ = self.session.playthrough.save_to_leave()
        self.assert_saved()
        was_certain = self.is_certain()
        replay = pz.Replay.load(path)
        # A file keeps the win from its last position, and a finished game comes back finished.
        self.win = self.win if was_certain and replay.moves == self.game.history else ()
        for move in replay.moves[len(self.table.history) :]:
            self.table.play(move)
        self.session, self.longest = session_of(SaveFile.resumed(path, replay, as_real=False)), replay.moves

    def pickle(self):
        self.win = self.win if self.is_certain() else ()
        self.session.playthrough.save_file.game = pickle.loads(pickle.dumps(self.game))

    def is_certain(self):
        history = self.game.history
        return self.certain_from <= len(history) < len(self.win) and self.win[: len(history)] == history

    def assert_saved(self):
        assert self.longest in [pz.Replay.load(path).moves for path in Path().iterdir()]

    def check(self):
        assert (self.game.is_real, self.game.view()) == (self.is_real, self.table.view())
        if self.is_certain():
            assert pz.advise(self.game.copy(), FEEBLE).chance == 1
            self.certain_checks += 1


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["dealt", "real", "typed"])
def test_a_real_game_stays_real_a_win_certain_and_no_move_is_lost(default_rules, kind, tmp_path):
    actions = ["move", "hint", "hint", "hint", "undo", "redo", "save", "resume", "pickle"] * 2
    actions += ["restart", "approach_the_win"] * 2
    certain_checks = 0
    for deal, _ in zip(pz.winnable_deals(default_rules), range(3), strict=False):
        (tmp_path / str(deal.seed)).mkdir()
        os.chdir(tmp_path / str(deal.seed))
        player = Player(default_rules, deal.seed, kind)
        for _ in range(STEPS):
            getattr(player, player.rng.choice(actions))()
            player.check()
        certain_checks += player.certain_checks
    assert certain_checks
