"""The solver's verdicts against a search that prunes nothing, on the reference engine.

The complete search is also checked alone: the beam that goes before it would hide most of its faults.

For a long run, set PAZIENZA_PROOF_SCALE to a whole number: it multiplies the number of positions.
"""

import os
import random
from collections import Counter, defaultdict
from functools import partial

import pytest

import pazienza as pz
from pazienza import _core, reference
from positions import after, cells, fresh_deck, montana, pyramid, roman, trumps_row
from variants import ROMAN_VARIANTS, TIMINGS, name_of

SCALE = int(os.environ.get("PAZIENZA_PROOF_SCALE", "1"))
# A long run can afford larger positions too.
MOST_STATES = 150 if SCALE == 1 else 3000
PROOF_NODES = 100 * MOST_STATES

EARLY = "won only by an early draw or redeal"
SHIFT = "won only by moving a Two between first cells"

GAPS_VARIANTS = [
    game(redeals=redeals, redeal=timing, fixed_suits=fixed_suits)
    for game in (pz.Montana, pz.TrumpsRow)
    for redeals in (0, 1, 2)
    for timing in TIMINGS
    for fixed_suits in (False, True)
]
GAPS_VARIANTS += [
    pz.Addiction(redeals=redeals, redeal=timing, locked=locked)
    for redeals in (0, 1, 2)
    for timing in TIMINGS
    for locked in (False, True)
]
PYRAMID_VARIANTS = [
    pz.Pyramid(redeals=count, clear=clear) for count in (0, 1, 2) for clear in ("pyramid", "deck")
]


class Graph:
    """The states that can be reached from a game by any moves at all, as far as MOST_STATES allows."""

    def __init__(self, start):
        self.games, self.paths, self.ways_in = [start], [()], defaultdict(list)
        numbers, self.unexplored, self.won = {state_of(start): 0}, [0], []
        while self.unexplored and len(self.games) < MOST_STATES:
            number = self.unexplored.pop()
            game = self.games[number]
            moves = game.legal_moves()
            if not moves and game.status == "won":
                self.won.append(number)
            for move in reversed(moves):
                following = game.copy()
                following.play(move)
                target = numbers.setdefault(state_of(following), len(self.games))
                self.ways_in[target].append((number, trick_in(game, move, moves)))
                if target == len(self.games):
                    self.games.append(following)
                    self.paths.append((*self.paths[number], move))
                    self.unexplored.append(target)

    def winnable(self):
        return self._leading_to(self.won, None)

    def unwinnable(self, *, without=None):
        """The states from which every way, or every way without this trick, is explored and wins nothing."""
        return set(range(len(self.games))) - self._leading_to(self.won + self.unexplored, without)

    def _leading_to(self, goals, without):
        found, waiting = set(goals), list(goals)
        while waiting:
            for source, trick in self.ways_in[waiting.pop()]:
                if source not in found and (without is None or trick != without):
                    found.add(source)
                    waiting.append(source)
        return found


def state_of(game):
    """Equal positions get different redeals where the generator has gone a different distance."""
    return game.position(), game._moments[-1].generator.state


def trick_in(game, move, legal):
    """The kinds of move that a solver is most tempted to leave out."""
    if move in ("draw", "redeal") and len(legal) > 1:
        return EARLY
    if "@" in move and move[:2] in [row[0] for row in cells(game.position())[:4]]:
        return SHIFT
    return None


def check_solver(rules, text, seed, path, model, verdict):
    game = rules.setup(text, seed)
    for move in path:
        game.play(move)
    solution, (place, proof) = pz.solve(game), _core.prove(game, PROOF_NODES)
    results = [(solution.verdict, solution.moves), (list(pz.Verdict)[place], proof)]
    # A win may lie among more positions than the complete search gets through.
    if (results[1][0], verdict) == ("unknown", "winnable"):
        del results[1]
    where = f"{rules!r}, seed {seed}, after the moves {path} from\n{text}"
    for found, moves in results:
        assert found == verdict, where
        end = model.copy()
        for move in moves:
            end.play(str(move))
        assert (end.status == "won") == (verdict == "winnable"), where


def check_positions(rules, makers, quotas):
    """Check states reached from random positions, until every kind of state has met its quota."""
    rng, tally = random.Random(name_of(rules)), Counter()
    quotas = Counter({kind: count * SCALE for kind, count in quotas.items()})
    for _ in range(1000 * SCALE):
        text, seed = rng.choice(makers)(rules, rng), rng.getrandbits(64)
        graph = Graph(reference.setup(rules, text, seed))
        winnable = graph.winnable()
        kinds = {"winnable": winnable, "unwinnable": graph.unwinnable()}
        kinds |= {trick: winnable & graph.unwinnable(without=trick) for trick in (EARLY, SHIFT)}
        for kind, states in kinds.items():
            verdict = "unwinnable" if kind == "unwinnable" else "winnable"
            for number in {*sorted(states)[:1], *rng.sample(sorted(states), min(len(states), 2))}:
                path, model = graph.paths[number], graph.games[number]
                check_solver(rules, text, seed, path, model, verdict)
            # A position counts once, and only for states that still have every redeal and a move.
            tally[kind] += any("redeal" not in graph.paths[n] and not graph.games[n].is_over for n in states)
        if tally >= quotas:
            break
    assert tally >= quotas


def endgame(rules, rng):
    """A few cards, most with a partner somewhere, and of few values so that there is a choice of partners."""
    total, most = (10, 18) if rules.name == "roman" else (13, 12)
    lows = rng.choices(range(total // 2 + 1), k=rng.randint(2, 4))
    values = {total, *lows, *(total - low for low in lows)}
    left = [card for card in fresh_deck(rules) if rules.value(card) in values]
    rng.shuffle(left)
    size, cards = rng.randint(6, most), []
    while left and len(cards) < size:
        cards.append(left.pop())
        partners = [card for card in left if rules.value(card) + rules.value(cards[-1]) == total]
        if partners and rng.random() < 0.9:
            cards.append(partners[0])
            left.remove(partners[0])
    rng.shuffle(cards)

    rows = [["--"] * length for length in range(1, 7)]
    for _ in range(rng.randint(len(cards) // 3, 2 * len(cards) // 3)):
        supported = [
            (r, c)
            for r, row in enumerate(rows)
            for c, card in enumerate(row)
            if card == "--" and (r == 0 or "--" not in rows[r - 1][max(c - 1, 0) : c + 1])
        ]
        r, c = rng.choice(supported)
        rows[r][c] = cards.pop()
    drawn = rng.randint(0, len(cards) * 2 // 3)
    text = roman if rules.name == "roman" else partial(pyramid, redeals=rules.redeals)
    return text(*map(" ".join, rows), stock=" ".join(cards[drawn:]), waste=" ".join(cards[:drawn]))


def shuffled_among(rules, rng, places):
    """A won table in which the contents of these cells are shuffled."""
    rows = cells(trumps_row() if rules.name == "trumps-row" else montana())
    if not rules.options.get("fixed_suits") or rng.random() < 0.3:
        rows[:4] = rng.sample(rows[:4], 4)
    places = list(dict.fromkeys((r, c % len(rows[r])) for r, c in places))
    for (r, c), card in zip(places, rng.sample([rows[r][c] for r, c in places], len(places)), strict=True):
        rows[r][c] = card
    return "\n".join(map(" ".join, rows))


def mixed_ends(rules, rng):
    """The last cells of some rows are mixed, and more of them where redeals will help."""
    rows = range(5 if rules.name == "trumps-row" else 4)
    depths = Counter(
        rng.choices(rng.sample(rows, rng.randint(1, 4)), k=rng.randint(4, 8) + 3 * rules.redeals)
    )
    return shuffled_among(
        rules, rng, [(r, -back) for r in depths for back in range(1, min(depths[r], 12) + 2)]
    )


def mixed_starts(rules, rng):
    """The Twos of some rows are mixed with gaps and a few other cards."""
    rows = rng.sample(range(5 if rules.name == "trumps-row" else 4), rng.randint(2, 3))
    others = [(rng.choice(rows), rng.choice([1, 2, -2, -3])) for _ in range(rng.randint(0, 3))]
    return shuffled_among(rules, rng, [(r, c) for r in rows for c in (0, -1)] + others)


@pytest.mark.parametrize("rules", ROMAN_VARIANTS, ids=name_of)
@pytest.mark.slow
def test_roman_endgames(rules):
    quotas = {"winnable": 80, "unwinnable": 80, EARLY: 10 if rules.draw == "any_time" else 0}
    check_positions(rules, [endgame], quotas)


@pytest.mark.parametrize("rules", PYRAMID_VARIANTS, ids=name_of)
@pytest.mark.slow
def test_pyramid_endgames(rules):
    check_positions(rules, [endgame], {"winnable": 60, "unwinnable": 40, EARLY: 5})


def fewest_moves(game):
    """Breadth first, through every move. `None` if there is no win."""
    seen, games, moves = {game.key}, [game], 0
    while games and all(game.status != "won" for game in games):
        following = (after(game, move) for game in games for move in game.legal_moves())
        games, moves = [game for game in following if not (game.key in seen or seen.add(game.key))], moves + 1
    return moves if games else None


@pytest.mark.parametrize("rules", PYRAMID_VARIANTS, ids=name_of)
@pytest.mark.slow
def test_pyramids_shortened_win_is_a_shortest(rules):
    rng, shortened = random.Random(name_of(rules)), 0
    for _ in range(400 * SCALE):
        game = rules.setup(text := endgame(rules, rng), 0)
        solution = pz.solve(game, shorten=True)
        assert (len(solution.moves) if solution.replay else None) == fewest_moves(game), text
        shortened += len(solution.moves) < len(pz.solve(game).moves)
    assert shortened > 0


@pytest.mark.parametrize("rules", GAPS_VARIANTS, ids=name_of)
@pytest.mark.slow
def test_nearly_sorted_rows(rules):
    can_be_early = rules.redeal == "any_time" and rules.redeals > 0
    # An empty first cell and an early redeal shuffle a whole suit, too many states to show that all lose.
    quotas = {"winnable": 20, "unwinnable": 8} | ({EARLY: 4} if can_be_early else {SHIFT: 2})
    if rules.options.get("locked"):
        quotas.pop(SHIFT, None)
    check_positions(rules, [mixed_ends, mixed_ends, mixed_starts], quotas)


@pytest.mark.parametrize(("game", "position"), [(pz.Montana, montana), (pz.TrumpsRow, trumps_row)])
def test_a_short_win_is_not_missed_among_the_many_positions_after_an_early_redeal(game, position):
    rules = game(redeal="any_time")
    text = position("-- 3S..KS --", "2D..KD --", "2C 3H..KH 2S", "2H 3C..KC --", redeals=1)
    seed = 866320559492063838
    model = reference.setup(rules, text, seed)
    for move in "2C@1", "2H@3", "2C@4", "2S@1":
        model.play(move)
    assert model.status == "won"
    check_solver(rules, text, seed, (), reference.setup(rules, text, seed), "winnable")
