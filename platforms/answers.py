"""Prints what `simulate`, `solve` and `advise` find in every game, for `make test-arm` to compare."""

import pazienza as pz

for rules in (pz.Roman(), pz.TrumpsRow(), pz.Montana(), pz.Addiction(), pz.Pyramid()):
    for player, games in (("random", 1000), ("greedy", 200), ("fair", 3)):
        played = pz.simulate(rules, range(games), player, effort=0.1 if player == "fair" else 1)
        print(rules.name, player, played.score.tolist(), played.moves.tolist())

    for seed in range(20):
        solution = pz.solve(rules.deal(seed), max_nodes=100_000)
        print(rules.name, seed, solution, *solution.moves)

    for seed in range(3):
        advice = pz.advise(rules.deal(seed))
        # The last bits of a logarithm depend on the C library.
        chances = [f"{move}={chance:.5f}" for move, chance in advice.chances.items()]
        print(rules.name, seed, *chances, *advice.line)
