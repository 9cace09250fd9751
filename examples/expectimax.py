"""The exact chance of a win in a late position of Roman: the best move, and the average over each draw."""

import pazienza as pz

Known = dict[tuple[object, ...], float]


def chance(game: pz.RomanGame, known: Known) -> float:
    if game.is_over:
        return float(game.status == pz.Status.WON)
    seen = game.pyramid, game.waste, game.unseen  # Unlike `game.key`, this leaves out the order of the stock.
    if seen not in known:
        known[seen] = max(chance_after(game, move, known) for move in game.legal_moves())
    return known[seen]


def chance_after(game: pz.RomanGame, move: pz.Move, known: Known) -> float:
    outcomes = game.unseen if game.reveals(move) else [None]
    total = 0.0
    for card in outcomes:
        game.play(move, shown=card)
        total += chance(game, known)
        game.undo()
    return total / len(outcomes)


def main(seed: int = 189, cards_left: int = 7) -> tuple[float, float]:
    """Print and return the chance near the end of a won game, and what `advise` says there."""
    game = pz.Roman().deal(seed)
    for move in pz.solve(game).moves:
        if game.stock_size > cards_left:
            game.play(move)
    ours, advised = chance(game, {}), max(pz.chances(game).values(), default=1.0)
    print(f"{game}\nexpectimax: {ours:.2%}, advise: {advised:.2%}")
    return ours, advised


if __name__ == "__main__":
    main()
