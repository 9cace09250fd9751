"""What a move might show at a real table, and near misses of that, for the check of `play(move, shown)`."""

from random import Random

from pazienza import reference
from pazienza.reference._shuffle import generator_for


def outcomes_to_try(model: reference.Game, move: str, dice: Random) -> list[str]:
    """One that the rules can give, and one that they mostly cannot."""
    if model.unseen:
        return [dice.choice(model.unseen), str(dice.choice(model._rules._description.deck))]
    table = model._table.after(move, generator_for(dice.getrandbits(64))).text()
    *rows, _redeals = (line.split() for line in table.splitlines())
    one, other = dice.choice(rows), dice.choice(rows)
    here, there = dice.randrange(len(one)), dice.randrange(len(other))
    one[here], other[there] = other[there], one[here]
    return [table, "\n".join(map(" ".join, rows))]
