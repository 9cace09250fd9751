"""A program loads only what it uses, and still sees every name. Each test needs a fresh process."""

import ast
import inspect
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import pazienza as pz
from paths import SAMPLES

DEALING = {
    *("_base.arguments", "_base.errors", "_base.limits", "_base.outcomes", "_base.public", "_base.seeds"),
    *("_core", "_pickles", "_rules", "_text.shape"),
    *("_batch.policies", "_budget", "_solving"),  # The empty modules that old pickles name.
}
REPLAYS = {
    *("_base.files", "_replay.cursor", "_replay.fields", "_replay.pysol", "_replay.replay", "_replay.split"),
}
SOLVING = REPLAYS | {"_advice.solving", "_base.budget", "_base.progress"}
VIEWS = {"_views.data", "_views.gaps", "_views.pyramids", "_views.shapes", "_views.signs", "_views.view"}
# What each program loads beyond DEALING: our modules, and then other people's packages.
PROGRAMS = {
    "game = pz.Roman().deal(); game.play(game.legal_moves()[0].id); game.undo(); game.rollout(1)": ([], []),
    "pz.Montana().setup(pz.Montana().deal('pysol:1').position().lower() + '\\r\\n')": ([], []),
    "import pickle; pickle.loads(pickle.dumps(pz.Pyramid().deal(1)))": ([], []),
    "str(pz.Roman().deal(1))": (VIEWS, []),
    "pz.solve(pz.Roman().deal(6)).replay.dumps()": (SOLVING, []),
    "pz.hint(pz.Roman().deal(6))": (VIEWS | {"_advice.hints", "_base.budget", "_views.steps"}, []),
    "pz.Replay.load('game.json').game()": (REPLAYS | {"_replay.schema"}, ["msgspec"]),
    "pz.Roman().deal(1).observation()": ([], ["numpy"]),
}
# The modules of `_cli/` that hold commands, and the packages that each command loads beside Click.
COMMAND_MODULES = {"advice", "bench", "crosscheck", "many", "play", "show", "solve", "verify"}
COMMANDS = {
    "--help": ([], []),
    "--version": ([], []),
    "deal roman": (["show"], []),
    "render roman": (["show"], []),
    "solve pyramid --position deck.txt": (["solve"], []),
    "hint roman --seed 6": (["advice"], []),
    "analyse game.json": (["solve"], ["msgspec"]),
    "review game.json": (["advice"], ["msgspec"]),
    "verify game.json": (["verify"], ["msgspec"]),
    "play roman --seed 6": (["play"], ["rich"]),
}
PACKAGES = {"click", "distributed", "filelock", "gymnasium", "jinja2", "msgspec", "numpy", "rich", "tqdm"}


@pytest.fixture(autouse=True)
def _files(own_folder):
    pz.Replay.of(pz.Roman().deal(6)).save("game.json")
    Path("deck.txt").write_text(" ".join(pz.Pyramid().deal(0).position().split()[:53]))


def output_of(program, *arguments, stdin=b""):
    done = subprocess.run(
        [sys.executable, "-c", program, *arguments], input=stdin, capture_output=True, timeout=120
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def loaded_by(program, *arguments):
    """Our modules, without the folders that hold them, and the packages that we depend on."""
    at_exit = "import atexit, sys; atexit.register(lambda: print('\\n', *sys.modules))"
    names = set(output_of(f"{at_exit}\n{program}", *arguments).decode().splitlines()[-1].split())
    ours = {name.removeprefix("pazienza.") for name in names if name.startswith("pazienza.")}
    return ours - {name.rpartition(".")[0] for name in ours}, names & PACKAGES


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_call_loads_only_these_modules(program):
    ours, packages = PROGRAMS[program]
    expected = DEALING | set(ours), set(packages)
    assert loaded_by(f"import pazienza as pz; {program}") == expected


@pytest.mark.parametrize("words", COMMANDS)
def test_a_command_loads_no_other_command_and_only_these_packages(words):
    ours, packages = loaded_by("from pazienza.__main__ import main; main()", *words.split())
    commands = [name for name in COMMAND_MODULES if f"_cli.{name}" in ours]
    assert (commands, sorted(packages - {"click"})) == COMMANDS[words]


def test_a_quick_command_draws_no_bar_on_a_terminal():
    program = "import sys; sys.stderr.isatty = lambda: True; from pazienza._cli.app import app; app()"
    assert loaded_by(program, "solve", "roman", "--seed", "6")[1] == {"click"}


@pytest.mark.parametrize(
    "listing",
    [
        "print(*dir(pz))",
        "from pazienza import *; print(*globals())",
        "import pydoc, re; print(*re.findall(r'\\w+', pydoc.plain(pydoc.render_doc(pz))))",
    ],
)
def test_every_name_is_listed_before_it_is_used(listing):
    names = output_of(f"import pazienza as pz; {listing}").decode().split()
    assert set(pz.__all__) - {"__version__"} <= set(names)


def test_type_checkers_see_the_names_where_python_finds_them():
    tree = ast.parse(Path(pz.__file__).read_text("utf-8"))
    (block,) = (node for node in tree.body if isinstance(node, ast.If))
    typed = {node.module: [alias.name for alias in node.names] for node in block.body}
    found = {f"pazienza.{module}": names for module, names in pz._NAMES_BY_MODULE.items()}
    assert typed == found | {"pazienza": ["reference"]}
    assert {name for names in found.values() for name in names} <= set(pz.__all__)


def test_a_misspelt_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="module 'pazienza' has no attribute 'slove'"):
        pz.slove  # noqa: B018


def test_every_public_function_is_pickled_by_its_public_name():
    functions = filter(inspect.isfunction, (getattr(pz, name) for name in pz.__all__))
    assert {function.__module__ for function in functions} == {"pazienza"}


def test_a_result_has_its_public_name_before_anyone_has_asked_for_its_class():
    program = (
        "import pickle, sys, pazienza as pz; pickle.dump(pz.solve(pz.Roman().deal(6)), sys.stdout.buffer, 2)"
    )
    data = output_of(program)
    assert b"pazienza:Solution" in data
    assert pickle.loads(data) == pz.solve(pz.Roman().deal(6))


@pytest.mark.parametrize(
    "path", sorted(SAMPLES.glob("pickles-*/*")), ids=lambda path: path.parent.name + path.stem
)
def test_a_stored_pickle_opens_before_the_package_is_imported(path):
    program = "import pickle, sys; print(type(pickle.load(sys.stdin.buffer)).__name__)"
    data = path.read_bytes()
    assert output_of(program, stdin=data).decode().strip() == type(pickle.loads(data)).__name__
