"""Plant one fault at a time in a copy of the reference engine, and see the cross-check find it.

Run as a script, this tries every mutant. It fails on a survivor that is not listed as equivalent.
"""

import ast
import importlib
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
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

# Why a mutant plays the same games as the reference, and a part of the name of each such mutant.
EQUIVALENT = {
    "Only dealt games are played": ["start is None -> True]"],
    "Nothing is entered": ["shown is not None -> False]"],
    "The left side never exceeds the right": [
        "-> value(card) >= total]",
        "-> row >= len(pyramid) - 1]",
        "-> row >= TRUMP_ROW]",
        "-> self.deck >= 52]",
        "-> self.score() >= ",
        "_roman.py: if [move == 'draw' -> move >= 'draw']",
        "-> move >= 'redeal']",
        "-> text >= 'redeal']",
    ],
    "The left side is never below the right": [
        "<= 'any_time']",
        "<= 'deck']",
        "-> card <= EMPTY]",
        "-> len(self._moments) <= 1]",
    ],
    "The only other deck here, the tarock, sorts lower: NC comes before QC": ["-> deck >= FRENCH]"],
    "It copies a generator that the move leaves alone": [
        "[text == 'redeal' -> True]",
        "-> text <= 'redeal']",
    ],
    "Each step takes the state modulo 2**32 anyway": ["number % [2 -> 3]**32", "number % 2**[32 -> 33]"],
    "Only the words of a refusal change": ["if [legal -> "],
    "It concerns a seed that has no game": ["[not isinstance(generator, SplitMix64) -> False]"],
}

OTHER_OPERATORS = {
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.Lt: [ast.LtE, ast.GtE],
    ast.Gt: [ast.GtE, ast.LtE],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
}


@dataclass(frozen=True)
class Mutant:
    name: str
    file: str
    source: str

    @property
    def is_equivalent(self):
        return any(part in self.name for parts in EQUIVALENT.values() for part in parts)

    def outcome(self):
        """One of found, survived, and broken: it cannot even be imported."""
        with TemporaryDirectory() as root, patch("sys.path", [root, *sys.path]):
            (package := Path(root, f"mutant_{uuid4().hex}")).mkdir()
            for file, source in (SOURCES | {self.file: self.source}).items():
                (package / file).write_text(source.replace("pazienza.reference", package.name), "utf-8")
            try:
                engine = importlib.import_module(package.name).deal
            except (LookupError, TypeError, ValueError):
                return "broken"
        agree = all(pz.crosscheck(rules, [seed], engine) for rules, seed in GAMES_FOR_FILE[self.file])
        return "survived" if agree else "found"


def replacements(node, parent):
    """The wrong expressions that might stand in this one's place."""
    conditions = [getattr(parent, "test", None), *getattr(parent, "ifs", [])]
    if isinstance(parent, ast.BoolOp):
        conditions += parent.values
    if isinstance(node, ast.Compare) or node in conditions:
        yield ast.Constant(False)
        if not isinstance(parent, ast.While):  # It would never end.
            yield ast.Constant(True)
    match node:
        case ast.Compare(left, [operator], right):
            yield from (
                ast.Compare(left, [other()], right) for other in OTHER_OPERATORS.get(type(operator), [])
            )
        case ast.BinOp(left, operator, right):
            yield from (ast.BinOp(left, other(), right) for other in OTHER_OPERATORS.get(type(operator), []))
        case ast.UnaryOp(ast.Not(), operand):
            yield operand
        case ast.Constant(number) if type(number) is int:
            yield ast.Constant(number + 1)
            if not isinstance(parent, ast.AugAssign):  # Nor would a loop whose step is 0.
                yield ast.Constant(number - 1)


def rule_nodes(parent):
    for node in ast.iter_child_nodes(parent):
        name = ast.unparse(node.targets[0]) if isinstance(node, ast.Assign) else getattr(node, "name", None)
        if name not in NOT_RULES:
            yield node, parent
            yield from rule_nodes(node)


def all_mutants():
    """Each is named by its file and its line, with the change in brackets."""
    for file in GAMES_FOR_FILE:
        lines = SOURCES[file].encode().splitlines(keepends=True)  # A node's columns count bytes.
        for node, parent in rule_nodes(ast.parse(SOURCES[file])):
            for wrong in map(ast.unparse, replacements(node, parent)):
                before = b"".join(
                    [*lines[: node.lineno - 1], lines[node.lineno - 1][: node.col_offset]]
                ).decode()
                after = b"".join(lines[node.end_lineno - 1 :])[node.end_col_offset :].decode()
                left, right = before.rpartition("\n")[2].lstrip(), after.partition("\n")[0]
                name = f"{file}: {left}[{ast.unparse(node)} -> {wrong}]{right}"
                yield Mutant(name, file, f"{before}({wrong}){after}")


def main():
    counts, surprises = Counter(), 0
    for mutant in all_mutants():
        outcome = mutant.outcome()
        counts[outcome] += 1
        if (outcome == "survived") != mutant.is_equivalent:
            surprises += 1
            print(f"{outcome} against expectation: {mutant.name}", flush=True)
    print(", ".join(f"{count} {outcome}" for outcome, count in counts.items()))
    return 1 if surprises else 0


if __name__ == "__main__":
    sys.exit(main())
