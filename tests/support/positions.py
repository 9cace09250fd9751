"""Short ways to write positions, and to get to ones in the middle of a game."""

import random
from itertools import islice

import pazienza as pz

FRENCH_RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
TAROCK_RANKS = [*FRENCH_RANKS[:11], "N", "Q", "K"]
TRUMPS = [*(f"T{number}" for number in range(1, 22)), "FOOL"]


def deck_of(ranks):
    return [rank + suit for suit in "CSHD" for rank in ranks]


FRENCH = deck_of(FRENCH_RANKS)
ITALIAN = deck_of([rank for rank in FRENCH_RANKS if rank not in ("8", "9", "10")])
TAROCK = deck_of(TAROCK_RANKS) + TRUMPS


def fresh_deck(rules):
    if rules.name == "trumps-row":
        return TAROCK
    return ITALIAN if rules.options.get("deck") == 40 else FRENCH


def roman(*rows, stock="", waste=""):
    """The top rows of a pyramid whose other rows are gone."""
    return _pyramid_text(6, rows, stock, waste)


def pyramid(*rows, stock="", waste="", redeals=0):
    """Like `roman`."""
    return f"{_pyramid_text(7, rows, stock, waste)}\nredeals: {redeals}"


def _pyramid_text(height, rows, stock, waste):
    gone = [" ".join(["--"] * (row + 1)) for row in range(len(rows), height)]
    return "\n".join([*rows, *gone, f"stock: {stock}".strip(), f"waste: {waste}".strip()])


def montana(*rows, redeals=0):
    """The first rows of a table whose other rows are done. `2C..5C` and `5C..2C` are runs of cards."""
    return _gaps_text(FRENCH, [*rows, *_DONE_ROWS[len(rows) :]], redeals)


def trumps_row(*rows, trumps="T2..FOOL --", redeals=0):
    """Like `montana`."""
    return _gaps_text(TAROCK, [*rows, *_DONE_ROWS[len(rows) :], trumps], redeals)


_DONE_ROWS = [f"2{suit}..K{suit} --" for suit in "CSHD"]


def _gaps_text(deck, rows, redeals):
    def spelled_out(word):
        if ".." not in word:
            return word
        first, last = map(deck.index, word.split(".."))
        step = 1 if first <= last else -1
        return " ".join(deck[place] for place in range(first, last + step, step))

    return "\n".join([*(" ".join(map(spelled_out, row.split())) for row in rows), f"redeals: {redeals}"])


def cells(text):
    """The rows of a position's text, as lists of words."""
    return [line.split() for line in text.splitlines() if ":" not in line]


def pile(text, label):
    """The words on the line with this label."""
    return next(line.split()[1:] for line in text.splitlines() if line.startswith(label))


def seen_stock(game):
    """The top of the stock that the rules have let a player see."""
    if game.rules.name != "pyramid":
        return []
    stock = pile(game.position(), "stock:")
    return stock[:1] if game.redeals_left == game.rules.redeals else stock


def legal(game):
    return [str(move) for move in game.legal_moves()]


def view(game):
    """All that both engines show."""
    return game.position(), legal(game), game.score, game.status, game.is_over


def random_walk(game, seed=0):
    """Play the game to its end at random, and yield it at each position, the first and last too."""
    rng = random.Random(seed)
    yield game
    while not game.is_over:
        game.play(rng.choice(game.legal_moves()))
        yield game


def played(game, moves, seed=0):
    """The game after so many random moves, or at its end."""
    for count, _ in enumerate(random_walk(game, seed)):
        if count == moves:
            break
    return game


def after(game, *moves):
    """A copy of the game, with these moves played."""
    game = game.copy()
    for move in moves:
        game.play(move)
    return game


def hopeful_seeds(rules, count):
    """Many pyramids are lost whatever is played."""
    if rules.name not in ("roman", "pyramid"):
        return range(count)
    return [deal.seed for deal in islice(pz.winnable_deals(rules), count)]


# Removing 3H with the waste's Seven leaves 7C without a partner.
TRAP = roman("KS", "3H 7C", waste="7D")
