"""Games that follow another one, by being told what turns up."""

import re

import pazienza as pz


def with_unknown_stock(game):
    """The position as a player at its table would type it."""
    top = " ".join(map(str, getattr(game, "stock", ())))
    return re.sub("stock:.*", f"stock: {top} ?".replace("  ", " "), game.position())


def shown_by(real, move):
    """What `move`, just played in `real`, has turned up."""
    if real.rules.name == "pyramid":
        return real.stock[0]
    return real.waste[-1] if str(move) == "draw" else real.position()


def moves_of(rules, seed, player="greedy"):
    return pz.simulate(rules, [seed], player).replay(0).moves


def followed(rules, seed, count=None, player="greedy"):
    """A real game after some moves, and one that began with only its table and has followed it."""
    real = rules.deal(seed)
    game = real.resample(seed + 1)
    for move in moves_of(rules, seed, player)[:count]:
        reveals = real.reveals(move)
        real.play(move)
        game.play(move, shown_by(real, move) if reveals else None)
    return real, game
