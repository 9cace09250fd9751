"""Mutation testing of the cross-check: plant a fault in a copy of the reference engine, and see it found.

Run as a script, this tries every mutant, or those of the files that are named, such as `_pyramid.py`. It
fails unless the survivors are exactly as many as `EQUIVALENT` lists, for each function and kind of fault.
"""

import ast
import importlib
import sys
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch
from uuid import uuid4

import pazienza as pz
from pazienza import reference
from variants import DEFAULTS, GAPS_VARIANTS, PYRAMID_VARIANTS, ROMAN_VARIANTS

SOURCES = {path.name: path.read_text("utf-8") for path in Path(reference.__file__).parent.glob("*.py")}

# Only these seeds reach PySolFC's generators. They stand on both sides of each limit.
PYSOL_SEEDS = ["pysol:31999", "pysol:32000", f"pysol:ms{2**33 - 1}"]
PYSOL_SEEDS += [f"pysol:ms{2**bits - step}" for bits in (31, 32) for step in (1, 0)]
# SplitMix64's last step touches only low bits, which decide under one deal in a million. This is one.
LOW_BITS_SEED = 4871067


def games(variants, seeds=range(100)):
    return [(rules, seed) for seed in seeds for rules in variants]


GAMES_FOR_FILE = {
    "_roman.py": games(ROMAN_VARIANTS),
    "_pyramid.py": games(PYRAMID_VARIANTS),
    "_pairs.py": games([pz.Roman(), pz.Pyramid()]),
    "_gaps.py": games(GAPS_VARIANTS),
    "_cards.py": games(DEFAULTS),
    "_game.py": games(DEFAULTS),
    "_shuffle.py": games([pz.Montana(), pz.TrumpsRow()], [*PYSOL_SEEDS, LOW_BITS_SEED]) + games(DEFAULTS),
}
# A dealt game that is played by the texts of its moves never runs these.
NOT_RULES = {"read", "near_misses", "MOVES", "check_table"}
NOT_RULES |= {"is_over", "copy", "perft", "__repr__", "_text_of"}
NOT_RULES |= {"reveals", "unseen", "after_showing", "_exact"}
NOT_RULES |= {"__getstate__", "__setstate__", "_state_of_attributes"}
# The cross-check asks these of the Rust engine only, so their mutants take the reference engine's side.
ASKED_OF_RUST_ONLY = {"Game.points", "PyramidTable.points", "REMOVAL_POINTS", "ROW_POINTS"}


class Fault(StrEnum):
    ALWAYS_TRUE = "always true"
    ALWAYS_FALSE = "always false"
    NEGATED = "negated"
    WIDENED = "comparison widened"
    SIGN = "sign changed"
    OFF_BY_ONE = "off by one"


class Site(NamedTuple):
    """A kind of fault in a function or a constant. Rewording the function leaves its sites as they are."""

    file: str
    function: str
    fault: Fault


# A reason for each mutant that answers all that the cross-check asks as the reference engine does. A site's
# survivors are counted, so its other mutants must still be found.
EQUIVALENT = {
    Site("_roman.py", "RomanRulebook.fresh_deck", Fault.WIDENED): ["No deck has more than 52 cards"],
    Site("_roman.py", "RomanRulebook.deal", Fault.ALWAYS_FALSE): ["It concerns a seed that has no game"],
    Site("_roman.py", "RomanTable.is_won", Fault.WIDENED): ["No score is above a win's"],
    Site("_roman.py", "RomanTable.legal_moves", Fault.WIDENED): ["No timing sorts before any_time"],
    Site("_roman.py", "RomanTable.after", Fault.WIDENED): ["No move sorts after draw"],
    Site("_pyramid.py", "PyramidTable.to_remove", Fault.WIDENED): ["No value of clear sorts before deck"],
    Site("_pyramid.py", "PyramidTable.score", Fault.WIDENED): ["No value of clear sorts before deck"],
    Site("_pyramid.py", "PyramidTable.points", Fault.WIDENED): [
        "No card is worth more than a King",
        "A row has cells, so its set is never smaller than {EMPTY}",
    ],
    Site("_pyramid.py", "PyramidTable.after", Fault.WIDENED): ["No move sorts after redeal"],
    Site("_pairs.py", "removals", Fault.WIDENED): ["No card is worth more than the total"],
    Site("_pairs.py", "covering", Fault.WIDENED): ["No row comes after the last"],
    Site("_gaps.py", "GapsTable.sequence", Fault.WIDENED): ["No row comes after that of the trumps"],
    Site("_gaps.py", "GapsTable.is_won", Fault.WIDENED): ["No score is above a win's"],
    Site("_gaps.py", "GapsTable.moves_into", Fault.WIDENED): ["No row comes after that of the trumps"],
    Site("_gaps.py", "GapsTable.card_moves", Fault.WIDENED): ["No card sorts before an empty cell"],
    Site("_gaps.py", "GapsTable.legal_moves", Fault.WIDENED): ["No timing sorts before any_time"],
    Site("_gaps.py", "GapsTable.after", Fault.WIDENED): ["No move sorts after redeal"],
    Site("_game.py", "Game.__init__", Fault.ALWAYS_TRUE): ["Only dealt games are played"],
    Site("_game.py", "Game.points", Fault.ALWAYS_FALSE): ["Only Pyramid is asked for its points"],
    Site("_game.py", "Game.play", Fault.ALWAYS_FALSE): [
        "Only the words of a refusal change",
        "Only the Rust engine is given chosen outcomes",
    ],
    Site("_game.py", "Game.play", Fault.ALWAYS_TRUE): [
        "Only the words of a refusal change",
        "It copies a generator that the move leaves alone",
    ],
    Site("_game.py", "Game.play", Fault.WIDENED): [
        "No move sorts after redeal",
        "It copies a generator that the move leaves alone",
    ],
    Site("_game.py", "Game.undo", Fault.WIDENED): ["A game always has its first moment"],
    Site("_shuffle.py", "Microsoft.__init__", Fault.OFF_BY_ONE): [
        "A seed is below 3**32, and each step takes the state modulo 2**32 anyway",
        "A seed is below 2**33, and each step takes the state modulo 2**32 anyway",
    ],
    Site("_shuffle.py", "Microsoft.fresh", Fault.WIDENED): [
        "The only other deck here, the tarock, sorts lower: NC comes before QC"
    ],
}

OTHER_OPERATORS = {
    ast.Eq: {ast.NotEq: Fault.NEGATED, ast.LtE: Fault.WIDENED, ast.GtE: Fault.WIDENED},
    ast.Lt: {ast.LtE: Fault.WIDENED, ast.GtE: Fault.NEGATED},
    ast.Gt: {ast.GtE: Fault.WIDENED, ast.LtE: Fault.NEGATED},
    ast.In: {ast.NotIn: Fault.NEGATED},
    ast.NotIn: {ast.In: Fault.NEGATED},
    ast.Is: {ast.IsNot: Fault.NEGATED},
    ast.Add: {ast.Sub: Fault.SIGN},
    ast.Sub: {ast.Add: Fault.SIGN},
}


@dataclass(frozen=True)
class Mutant:
    site: Site
    change: str  # Only for messages.
    source: str

    def __str__(self):
        return f"{self.site.file}, {self.site.function}: {self.change}"

    def outcome(self):
        """One of found, survived, and broken: it cannot even be imported."""
        with TemporaryDirectory() as root, patch("sys.path", [root, *sys.path]):
            (package := Path(root, f"mutant_{uuid4().hex}")).mkdir()
            for file, source in (SOURCES | {self.site.file: self.source}).items():
                (package / file).write_text(source.replace("pazienza.reference", package.name), "utf-8")
            try:
                deal = importlib.import_module(package.name).deal
            except (LookupError, TypeError, ValueError):
                return "broken"
        agrees = agrees_with_rust if self.site.function in ASKED_OF_RUST_ONLY else agrees_with_the_reference
        survives = all(agrees(deal, rules, seed) for rules, seed in GAMES_FOR_FILE[self.site.file])
        return "survived" if survives else "found"


def agrees_with_the_reference(deal, rules, seed):
    return pz.crosscheck(rules, [seed], deal).ok


def agrees_with_rust(deal, rules, seed):
    with patch.object(reference, "deal", deal):
        try:
            return pz.crosscheck(rules, [seed]).ok
        except (AttributeError, TypeError):  # The mutant cannot count the points, which ends the check.
            return False


def replacements(node, parent):
    """The wrong expressions that might stand in this one's place, each with its kind of fault."""
    conditions = [getattr(parent, "test", None), *getattr(parent, "ifs", [])]
    if isinstance(parent, ast.BoolOp):
        conditions += parent.values
    if isinstance(node, ast.Compare) or node in conditions:
        yield ast.Constant(False), Fault.ALWAYS_FALSE
        if not isinstance(parent, ast.While):  # It would never end.
            yield ast.Constant(True), Fault.ALWAYS_TRUE
    match node:
        case ast.Compare(left, [operator], right):
            for other, fault in OTHER_OPERATORS.get(type(operator), {}).items():
                yield ast.Compare(left, [other()], right), fault
        case ast.BinOp(left, operator, right):
            for other, fault in OTHER_OPERATORS.get(type(operator), {}).items():
                yield ast.BinOp(left, other(), right), fault
        case ast.UnaryOp(ast.Not(), operand):
            yield operand, Fault.NEGATED
        case ast.Constant(number) if type(number) is int:
            yield ast.Constant(number + 1), Fault.OFF_BY_ONE
            if not isinstance(parent, ast.AugAssign):  # Nor would a loop whose step is 0.
                yield ast.Constant(number - 1), Fault.OFF_BY_ONE


def defined_name(node, parent):
    """The name of the class, the function or the module's constant that this node defines, if any."""
    if isinstance(node, ast.ClassDef | ast.FunctionDef):
        return node.name
    if isinstance(node, ast.Assign) and isinstance(parent, ast.Module):
        return ast.unparse(node.targets[0])
    return None


def rule_nodes(parent, outer_names=()):
    """Each node that states a rule, with its parent and the dotted name of the definition that holds it."""
    for node in ast.iter_child_nodes(parent):
        name = defined_name(node, parent)
        if name not in NOT_RULES:
            names = (*outer_names, name) if name else outer_names
            yield node, parent, ".".join(names)
            yield from rule_nodes(node, names)


def mutants_of(file):
    lines = SOURCES[file].encode().splitlines(keepends=True)  # A node's columns count bytes.
    for node, parent, function in rule_nodes(ast.parse(SOURCES[file])):
        for replacement, fault in replacements(node, parent):
            before = b"".join([*lines[: node.lineno - 1], lines[node.lineno - 1][: node.col_offset]]).decode()
            after = b"".join(lines[node.end_lineno - 1 :])[node.end_col_offset :].decode()
            wrong = ast.unparse(replacement)
            change = f"{ast.unparse(node)} -> {wrong} in line {node.lineno}"
            yield Mutant(Site(file, function, fault), change, f"{before}({wrong}){after}")


def surprises(file, survivors):
    """A message for each site of the file that has more or fewer survivors than `EQUIVALENT` has reasons."""
    sites = {mutant.site for mutant in survivors} | {site for site in EQUIVALENT if site.file == file}
    for site in sorted(sites):
        changes = [mutant.change for mutant in survivors if mutant.site == site]
        expected = len(EQUIVALENT.get(site, []))
        if len(changes) != expected:
            yield f"{', '.join(site)}: {expected} should survive, but {len(changes)} did: {changes}"


def main(files):
    counts, status = Counter(), 0
    for file in files:
        outcomes = {mutant: mutant.outcome() for mutant in mutants_of(file)}
        counts.update(outcomes.values())
        for message in surprises(file, [mutant for mutant in outcomes if outcomes[mutant] == "survived"]):
            print(message, flush=True)
            status = 1
    print(", ".join(f"{count} {outcome}" for outcome, count in counts.items()))
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or GAMES_FOR_FILE))
