"""A heuristic of one's own for Montana, measured against the built-in players on the same deals."""

import pazienza as pz

RULES = pz.Montana()


def worth(game: pz.GapsGame, move: pz.Move) -> float:
    """Prefer the move that leaves the most moves open, and then the one that scores."""
    if move.kind == "redeal":
        return 0  # Looking ahead here would show the shuffle, which a player cannot see.
    game.play(move)
    open_cards = {card for reply in game.legal_moves() for card in reply.cards}
    value = len(open_cards) + game.score / 10
    game.undo()
    return value


def play(game: pz.GapsGame) -> pz.GapsGame:
    while not game.is_over:
        game.play(max(game.forward_moves(), key=lambda move: worth(game, move)))
    return game


def main(deals: int = 300) -> dict[str, float]:
    """Print and return each player's mean score."""
    seeds = range(deals)
    scores = {"mine": sum(play(RULES.deal(seed)).score for seed in seeds) / deals}
    for player in ("random", "greedy", "fair"):
        scores[player] = float(pz.simulate(RULES, seeds, player=player).score.mean())
    for name, score in scores.items():
        print(f"{name:>6}: {score:.1f} cards in sequence")
    return scores


if __name__ == "__main__":
    main()
