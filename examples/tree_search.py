"""Monte Carlo tree search for Trumps Row. The tree ends where a redeal begins, so it never peeks."""

import math
import random
from dataclasses import dataclass, field

import pazienza as pz

RULES = pz.TrumpsRow(redeals=1)
ROLLOUTS = 100
EXPLORATION = 5  # In cards of the final score.


@dataclass
class Node:
    visits: int = 0
    total: int = 0
    children: dict[pz.Move, "Node"] = field(default_factory=dict)

    def promise(self, move: pz.Move) -> float:
        """The upper confidence bound of a move's final score."""
        child = self.children.setdefault(move, Node())
        if not child.visits:
            return math.inf
        return child.total / child.visits + EXPLORATION * math.sqrt(math.log(self.visits) / child.visits)


def explore(game: pz.Game, node: Node, rng: random.Random) -> int:
    """Go down the tree to a new position, and return the score of one game from there."""
    moves = [move for move in game.forward_moves() if move.kind != "redeal"]
    if node.visits and moves:
        move = max(moves, key=node.promise)
        game.play(move)
        score = explore(game, node.children[move], rng)
        game.undo()
    else:
        score = game.rollout(rng.getrandbits(64), "greedy")
    node.visits += 1
    node.total += score
    return score


def play(game: pz.Game) -> pz.Game:
    root, rng = Node(), random.Random(0)
    while moves := game.forward_moves():
        if len(moves) > 1:
            for _ in range(ROLLOUTS):
                explore(game, root, rng)
        move = max(moves, key=lambda move: root.children.get(move, Node()).visits)
        game.play(move)
        root = root.children.get(move, Node())
    return game


def main(deals: int = 10) -> dict[str, float]:
    """Print and return each player's mean score."""
    scores = {"tree search": sum(play(RULES.deal(seed)).score for seed in range(deals)) / deals}
    for player in ("greedy", "fair"):
        scores[player] = float(pz.simulate(RULES, range(deals), player).score.mean())
    for name, score in scores.items():
        print(f"{name:>11}: {score:.1f} cards in sequence")
    return scores


if __name__ == "__main__":
    main()
