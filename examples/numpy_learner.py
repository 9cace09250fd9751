"""A small learner for Roman on the vector environment, in NumPy alone. It needs the [gym] extra.

The policy has a weight for each place that a card can be removed from, and plays the legal move whose cards
weigh most; a draw weighs nothing. It learns by an evolution strategy: each table tries the weights with noise
of its own, and they move towards the noise that scored well.
"""

import gymnasium
import numpy as np
from numpy.typing import NDArray

import pazienza as pz

RULES = pz.Roman(draw="any_time")  # By default most moves are forced, which leaves little to choose.
TABLES = 2048
PLACES = 22  # An observation starts with the pyramid's 21 cells and the top of the waste.
RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]

# REMOVES[card, move] is 1 if the move removes the card, numbered as in an observation.
REMOVES = np.zeros((53, len(RULES.moves)), np.float32)
for move in RULES.moves:
    for card in move.cards:
        REMOVES[1 + 13 * "CSHD".index(card.suit) + RANKS.index(card.rank), move.id] = 1

Floats = NDArray[np.floating]


def play(weights: Floats, seed: int) -> tuple[Floats, NDArray[np.bool_]]:
    """One game at each table, each with its own row of weights. Returns the scores and the wins."""
    envs = gymnasium.make_vec(
        "pazienza.gym:pazienza/Roman-v0", num_envs=TABLES, forward_only=True, **RULES.options
    )
    observations, info = envs.reset(seed=seed)
    scores, won, playing = np.zeros(TABLES), np.zeros(TABLES, bool), np.ones(TABLES, bool)
    while playing.any():
        card_weights = np.zeros((TABLES, len(REMOVES)), np.float32)
        np.put_along_axis(card_weights, observations[:, :PLACES], weights, axis=1)
        actions = np.where(info["action_mask"], card_weights @ REMOVES, -np.inf).argmax(axis=1)
        observations, _, terminated, truncated, info = envs.step(actions)
        scores[playing], won[playing] = info["score"][playing], info["won"][playing]
        playing &= ~(terminated | truncated)
    return scores, won


def main(rounds: int = 8) -> dict[str, float]:
    """Train, then print and return the win rates on deals that training never saw."""
    rng = np.random.default_rng(0)
    weights = np.zeros(PLACES)
    for seed in range(rounds):
        noise = rng.standard_normal((TABLES, PLACES))
        scores, _ = play(weights + noise, seed)
        weights += 3 * (scores - scores.mean()) @ noise / TABLES
        print(f"round {seed + 1:>2}: mean score {scores.mean():.2f}")
    won = np.concatenate([play(np.tile(weights, (TABLES, 1)), rounds + test)[1] for test in range(2)])
    rates = {"learner": float(won.mean()), "random": pz.simulate(RULES, range(100_000)).win_rate}
    for name, rate in rates.items():
        print(f"{name:>7}: {rate:.1%} won")
    return rates


if __name__ == "__main__":
    main()
