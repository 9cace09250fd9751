"""`make results`: how often each player wins, and how often a deal can be won."""

import sys

import pazienza as pz
from pages import write_table

# Random and greedy games are quick, and some rules leave both with very few wins.
QUICK_SEEDS = range(1_000_000)
# The slower a game is to solve or to play well, the fewer its deals.
STUDIES: list[tuple[str, pz.Rules[pz.Game], int]] = [
    ("Roman", pz.Roman(), 20_000),
    ("Roman, 40 cards", pz.Roman(deck=40), 20_000),
    ("Roman, draw at any time", pz.Roman(draw="any_time"), 2_000),
    ("Roman, 40 cards, draw at any time", pz.Roman(deck=40, draw="any_time"), 2_000),
    ("Trumps Row", pz.TrumpsRow(), 2_000),
    ("Trumps Row, redeal at any time", pz.TrumpsRow(redeal="any_time"), 500),
    ("Trumps Row, fixed suits", pz.TrumpsRow(fixed_suits=True), 500),
    ("Trumps Row, no redeal", pz.TrumpsRow(redeals=0), 100),
    ("Montana", pz.Montana(), 2_000),
    ("Montana, redeal at any time", pz.Montana(redeal="any_time"), 500),
    ("Montana, fixed suits", pz.Montana(fixed_suits=True), 500),
    ("Montana, no redeal", pz.Montana(redeals=0), 200),
    ("Montana, no redeal, fixed suits", pz.Montana(redeals=0, fixed_suits=True), 10_000),
    ("Addiction", pz.Addiction(), 2_000),
    ("Addiction, locked Twos", pz.Addiction(locked=True), 500),
    ("Pyramid", pz.Pyramid(), 5_000),
    ("Pyramid, whole deck", pz.Pyramid(clear="deck"), 500),
    ("Pyramid, no redeal", pz.Pyramid(redeals=0), 2_000),
]
# The page has larger studies of how often these can be won, and gives each rate only once.
LARGER_STUDIES = {
    "Trumps Row, no redeal": "#trumps-row-and-montana-without-redeals",
    "Montana, no redeal": "#trumps-row-and-montana-without-redeals",
    "Pyramid": "#pyramid-beside-the-published-figures",
}


def share(count: int, deals: int, interval: tuple[float, float]) -> str:
    low, high = interval
    return f"{100 * count / deals:.2f} ({100 * low:.1f} to {100 * high:.1f})"


def study(name: str, rules: pz.Rules[pz.Game], deals: int) -> list[str]:
    seeds = range(deals)
    quick = [pz.simulate(rules, QUICK_SEEDS, player, progress=True) for player in ("random", "greedy")]
    fair = pz.simulate(rules, seeds, "fair", progress=True)
    solved = pz.survey(rules, seeds, progress=True)
    for games in *quick, fair:
        if (solved.verdicts[games.won[:deals]] == "unwinnable").any():
            raise SystemExit(f"{name}: a player won a deal that the solver calls unwinnable")
    if name in LARGER_STUDIES:
        winnable = [f"[See below]({LARGER_STUDIES[name]})", ""]
    else:
        winnable = [share(solved.winnable, deals, solved.interval), f"{100 * solved.unknown / deals:.2f}"]
    row = [
        name,
        *(f"{100 * games.win_rate:.3f}" for games in quick),
        f"{deals:,}",
        share(fair.wins, deals, fair.interval),
        *winnable,
    ]
    print(*row, sep=" | ", file=sys.stderr)
    return row


if __name__ == "__main__":
    header = ["Game", "Random, %", "Greedy, %", "Deals", "Fair, %", "Winnable, %", "Unknown, %"]
    write_table("results.md", "results", header, [study(*case) for case in STUDIES])
