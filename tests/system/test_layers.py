"""The package's imports run one way, as docs/architecture.md says."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pazienza as pz

PACKAGE = Path(pz.__file__).parent
FILES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}
CORE = {"_base", "_replay", "_rules", "_text", "reference"}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("pazienza"):
            for alias in node.names:
                name = f"{node.module}.{alias.name}"
                yield name if name in FILES or name == "pazienza._core" else node.module


IMPORTS = {module: set(imported_by(path)) for module, path in FILES.items()}


def part_of(module):
    return [*module.split("."), ""][1]


def test_no_modules_import_each_other_in_a_circle():
    assert set(TopologicalSorter(IMPORTS).static_order()) >= set(FILES)


def test_the_core_imports_only_itself_the_engine_and_the_views():
    used = {part_of(name) for module, names in IMPORTS.items() if part_of(module) in CORE for name in names}
    assert used - CORE == {"_core", "_views"}


def test_only_the_entry_point_imports_the_command_line():
    users = {part_of(module) for module, names in IMPORTS.items() if "_cli" in map(part_of, names)}
    assert users == {"_cli", "__main__"}


def test_each_front_end_of_play_is_imported_only_by_itself_and_its_command():
    for front_end in "pazienza._play.terminal", "pazienza._play.browser":
        users = {
            module for module, names in IMPORTS.items() if any(name.startswith(front_end) for name in names)
        }
        assert {module for module in users if not module.startswith(front_end)} == {"pazienza._cli.play"}
