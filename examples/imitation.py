"""A learner in NumPy that imitates the fair player, and is then measured as a policy on other deals.

It is a softmax regression from an observation's entries to the legal moves, and knows nothing of the game.
"""

import numpy as np
from numpy.typing import NDArray

import pazienza as pz

RULES = pz.Roman(draw="any_time")  # By default most moves are forced, which leaves little to choose.
TEST_SEEDS = range(10**6, 10**6 + 5000)
EPOCHS, BATCH, RATE = 3, 200, 0.01

Floats = NDArray[np.float32]


def logits(weights: Floats, observations: NDArray[np.uint8], masks: NDArray[np.int8]) -> Floats:
    """`weights[entry, value]` holds what that value of that entry says for each move."""
    total = sum(table[values] for table, values in zip(weights, observations.T, strict=True))
    return np.where(masks, total, -np.inf)


def train(data: pz.Trajectories) -> Floats:
    values = np.arange(int(data.observations.max()) + 1)
    weights = np.zeros((data.observations.shape[1], len(values), data.masks.shape[1]), np.float32)
    choices, rng = np.flatnonzero(data.masks.sum(axis=1) > 1), np.random.default_rng(0)
    for _ in range(EPOCHS):
        for rows in np.array_split(rng.permutation(choices), len(choices) // BATCH):
            odds = np.exp(logits(weights, data.observations[rows], data.masks[rows]))
            errors = odds / odds.sum(axis=1, keepdims=True)
            errors[np.arange(len(rows)), data.actions[rows]] -= 1
            for table, seen in zip(weights, data.observations[rows].T, strict=True):
                table -= RATE * ((values[:, None] == seen).astype(np.float32) @ errors)
    return weights


def main(games: int = 2000) -> dict[str, tuple[float, float]]:
    """Print and return the learner's lead in score over other players, and its 95% margin."""
    weights = train(pz.trajectories(RULES, range(games), "fair", effort=0.05, forward_only=True))
    learner = pz.simulate(
        RULES, TEST_SEEDS, lambda *shown: logits(weights, *shown).argmax(axis=1), forward_only=True
    )
    print(f"the learner wins {learner.win_rate:.1%}")
    leads = {}
    for player in ("random", "greedy"):
        # Both meet the same deals, so the luck of a deal drops out of each difference.
        differences = learner.score - pz.simulate(RULES, TEST_SEEDS, player).score
        lead, margin = differences.mean(), 1.96 * differences.std(ddof=1) / len(differences) ** 0.5
        print(f"its lead over {player} play: {lead:+.2f} cards, give or take {margin:.2f}")
        leads[player] = float(lead), float(margin)
    return leads


if __name__ == "__main__":
    main()
