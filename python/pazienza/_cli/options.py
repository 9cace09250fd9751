"""The arguments that commands share, and the seeds, games and budgets that they choose."""

import re

import click

from pazienza._base.budget import DEFAULT_MAX_MEMORY, DEFAULT_MAX_NODES, Budget
from pazienza._base.errors import naming, quoted
from pazienza._base.seeds import SEED_COUNT, Seed
from pazienza._cli.files import name_of, note_about, read_position, read_replay
from pazienza._cli.output import note
from pazienza._cli.rule_flags import given_flags
from pazienza._core import Game, ParseError, PazienzaError, canonical_seed, integer_seed
from pazienza._replay.replay import Replay
from pazienza._rules import GAMES, AnyRules, setup_with_note


def _note_a_game_number(_context: object, _option: object, seed: str | None) -> str | None:
    """PySolFC shows its game numbers padded to twenty digits, and nobody types an integer so."""
    if seed is not None and re.fullmatch(r"0[0-9]{19}", seed.strip()) and (number := int(seed)):
        note(f"Note: this is the integer seed {number}. For PySolFC's game, write pysol:{number}.")
    return seed


json_flag = click.option("--json", "as_json", is_flag=True, help="Write the result as JSON.")
seed_option = click.option(
    "--seed",
    metavar="S",
    callback=_note_a_game_number,
    help="An integer, or pysol:N for a PySolFC game number.",
)
seeds_option = click.option("--seeds", metavar="A..B", help="The seeds from A up to, but without, B.")
position_option = click.option(
    "--position", metavar="FILE", help="Start from this position; - is standard input."
)
replay_option = click.option(
    "--replay", metavar="FILE", help="A replay or a .pso file, not a GAME; - is standard input."
)
level_option = click.option(
    "--level", metavar="WORD", help="easy, medium or hard, and won by the fair player."
)
replay_argument = click.argument("file", metavar="FILE", help="A replay or a .pso file; - is standard input.")
threads_option = click.option(
    "--threads", type=int, metavar="N", help="How many threads (default: one for each core)."
)
max_nodes_option = click.option(
    "--max-nodes",
    metavar="N",
    help=f"Give a search up after N positions (default {DEFAULT_MAX_NODES}); none is no limit.",
)
max_memory_option = click.option(
    "--max-memory",
    metavar="SIZE",
    help=f"Memory for searching, in bytes or as 500M or 2G (default {DEFAULT_MAX_MEMORY >> 20}M).",
)
effort_option = click.option(
    "--effort", type=float, default=1.0, show_default=True, metavar="X", help="Scales the work of the search."
)

_NODES = re.compile(r"[0-9][0-9_]{0,40}")
_SIZE = re.compile(r"([0-9]{1,20}(?:\.[0-9]+)?) ?(?:([kmgt])i?)?b?")
_SEED_RANGE = re.compile(r"\s*([0-9][0-9_]{0,40})\s*\.\.\s*([0-9][0-9_]{0,40})\s*")


def chosen_seeds(seed: str | None, seeds: str | None, default: range) -> range | list[Seed]:
    """What --seed or --seeds asks for. Only a PySolFC game number gives a list."""
    if seed is not None and seeds is not None:
        raise PazienzaError("give --seed or --seeds, not both")
    if seed is not None:
        one = canonical_seed(seed)
        return [one] if isinstance(one, str) else range(one, one + 1)
    if seeds is None:
        return default
    match = _SEED_RANGE.fullmatch(seeds)
    if match is None:
        raise ParseError(f"cannot read --seeds {quoted(seeds)}: write two integers, as in 0..1000")
    first, end = (int(digits.replace("_", "")) for digits in match.groups())
    if end <= first:
        raise ParseError(f"--seeds {first}..{end} is empty: the end is left out, and must be above the start")
    if end > SEED_COUNT:
        raise ParseError(f"--seeds {first}..{end} is out of range: the last seed is 2**64 - 1")
    return range(first, end)


def chosen_game(rules: AnyRules, seed: str | None, position: str | None) -> Game:
    """The game that --seed and --position ask for. A position without a seed is a real game."""
    return rules.deal(seed) if position is None else game_at_position(rules, seed, position)[0]


def game_at_position(rules: AnyRules, seed: str | None, file: str) -> tuple[Game, str]:
    """The game in a file, and what the reader assumed. That also goes to standard error."""
    # A real game's seed decides nothing, and a fixed one keeps the output the same from run to run.
    start = 0 if seed is None else integer_seed(seed)
    text = read_position(file)
    with naming(name_of(file)):
        game, assumed = setup_with_note(rules, text, start, is_real=seed is None)
        flag = given_flags.get({}).get("redeals")
        if flag is not None and flag != (left := game.view()["redeals_left"]):
            raise ParseError(
                f"the position has 'redeals: {left}', but --redeals is {flag}: "
                "leave out the flag, or change the line"
            )
    if assumed:
        note_about(file, f"{assumed}.")
    return game, assumed


def chosen_replay(file: str, rules: AnyRules | None, seed: str | None, position: str | None) -> Replay:
    if rules is not None or seed is not None or position is not None:
        raise PazienzaError("a replay has its own game: give --replay without GAME, --seed or --position")
    return read_replay(file)


def required(rules: AnyRules | None) -> AnyRules:
    """The rules of a command that got no --replay."""
    if rules is None:
        raise PazienzaError(f"give a GAME ({', '.join(GAMES)}) or --replay FILE")
    return rules


def chosen_budget(
    max_nodes: str | None, max_memory: str | None, default_nodes: int = DEFAULT_MAX_NODES
) -> Budget:
    return Budget.checked(
        default_nodes if max_nodes is None else _read_nodes(max_nodes),
        DEFAULT_MAX_MEMORY if max_memory is None else _read_size(max_memory),
    )


def _read_nodes(text: str) -> int | None:
    if text.lower() == "none":
        return None
    if not _NODES.fullmatch(text):
        raise ParseError(f"cannot read --max-nodes {quoted(text)}: write an integer from 0, or none")
    return int(text.replace("_", ""))


def _read_size(text: str) -> int:
    match = _SIZE.fullmatch(text.lower())
    if match is None:
        raise ParseError(f"cannot read --max-memory {quoted(text)}: write bytes, or a size like 500M or 2G")
    return int(float(match[1]) * 1024 ** " kmgt".index(match[2] or " "))
