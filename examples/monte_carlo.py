"""A Monte Carlo player for Roman. It never peeks: it tries each move on stocks that `resample` makes up."""

import pazienza as pz

RULES = pz.Roman(draw="any_time")  # By default most moves are forced, which leaves little to choose.
SAMPLES = 50


def score_after(game: pz.RomanGame, move: pz.Move) -> int:
    """The total of some random games after this move."""
    total = 0
    for sample in range(SAMPLES):
        trial = game.resample(sample)  # A draw from the real stock would show its next card.
        trial.play(move)
        total += trial.rollout(SAMPLES + sample)
    return total


def choose(game: pz.RomanGame) -> pz.Move:
    moves = game.legal_moves()
    return moves[0] if len(moves) == 1 else max(moves, key=lambda move: score_after(game, move))


def main(deals: int = 300) -> dict[str, int]:
    """Print and return how many deals each player wins."""
    wins = {"monte carlo": 0, "random": pz.simulate(RULES, range(deals)).wins}
    for seed in range(deals):
        game = RULES.deal(seed)
        while not game.is_over:
            game.play(choose(game))
        wins["monte carlo"] += game.status == pz.Status.WON
    wins["knowing the stock"] = pz.survey(RULES, range(deals)).winnable
    for name, count in wins.items():
        print(f"{name:>17}: {count} of {deals} won")
    return wins


if __name__ == "__main__":
    main()
