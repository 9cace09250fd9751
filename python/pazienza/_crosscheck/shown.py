"""What a move might show at a real table, and near misses of that, for the check of `play(move, shown)`."""

from random import Random

from pazienza import reference
from pazienza._rules import description_of
from pazienza.reference._shuffle import generator_for


def shown_to_try(game: reference.Game, move: str, rng: Random) -> list[str]:
    """One that the rules can give, and one that they mostly cannot."""
    if game.unseen:
        return [rng.choice(game.unseen), str(rng.choice(description_of(game._rules).deck))]
    table = game._table.after(move, generator_for(rng.getrandbits(64))).text()
    *rows, _redeals = (line.split() for line in table.splitlines())
    one, other = rng.choice(rows), rng.choice(rows)
    here, there = rng.randrange(len(one)), rng.randrange(len(other))
    one[here], other[there] = other[there], one[here]
    return [table, "\n".join(map(" ".join, rows))]
