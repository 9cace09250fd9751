"""Every game under every option, for tests that must hold for all of them."""

import pazienza as pz

TIMINGS = ("when_stuck", "any_time")

ROMAN_VARIANTS = [pz.Roman(deck=deck, draw=draw) for deck in (52, 40) for draw in TIMINGS]
GAPS_VARIANTS = [
    rules
    for game in (pz.TrumpsRow, pz.Montana)
    for fixed_suits in (False, True)
    for rules in (
        game(fixed_suits=fixed_suits),
        game(fixed_suits=fixed_suits, redeal="any_time"),
        game(fixed_suits=fixed_suits, redeals=0),
    )
]
GAPS_VARIANTS += [pz.Addiction(), pz.Addiction(locked=True), pz.Addiction(redeal="when_stuck")]
PYRAMID_VARIANTS = [pz.Pyramid(), pz.Pyramid(clear="deck"), pz.Pyramid(redeals=0)]
VARIANTS = ROMAN_VARIANTS + GAPS_VARIANTS + PYRAMID_VARIANTS
DEFAULTS = [pz.Roman(), pz.TrumpsRow(), pz.Montana(), pz.Addiction(), pz.Pyramid()]


def name_of(rules):
    """A test id: the game, and the options that are not its defaults."""
    defaults = type(rules)().options
    changed = [f"{option}={value}" for option, value in rules.options.items() if value != defaults[option]]
    return ",".join([rules.name, *changed])


def step_limit(rules):
    """The steps after which an episode is cut short, as docs/learners.md gives them."""
    return {"roman": 200, "pyramid": 3000}.get(rules.name, 10_000)
