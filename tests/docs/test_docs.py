"""The examples in the README, the docs and the docstrings: each runs in order, in a directory of its own."""

import doctest
import inspect
import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

import pazienza as pz
from command_line import PAZIENZA, run
from paths import ROOT
from pazienza import reference

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(pycon|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def run_python(block, names, page, line):
    test = doctest.DocTestParser().get_doctest(block, {}, page.name, str(page), line)
    test.globs = names
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    assert not runner.run(test, out=report.append, clear_globs=False).failed, "".join(report)


def output_of(command):
    if command.startswith("pazienza ") and not re.search(r"[|<>*&;$]", command):
        result = run("", *shlex.split(command, comments=True)[1:])  # Much quicker than a process.
        assert result.exit_code == 0, f"{command}\n{result.output}"
        return result.stdout
    if os.name != "posix":
        pytest.skip("the rest of the page needs a POSIX shell")
    script = f'pazienza() {{ {shlex.join(PAZIENZA)} "$@"; }}\n{command}'
    done = subprocess.run(script, shell=True, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == 0, f"{command}\n{done.stderr}"
    return done.stdout


def run_commands(block):
    """Output that a page shows must be the command's. It may leave parts out, as `...`."""
    for example in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        command, _, shown = example.partition("\n")
        output = output_of(command)
        assert not shown or doctest.OutputChecker().check_output(shown, output, doctest.ELLIPSIS), output


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text("utf-8"))], ids=lambda p: p.name
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text("utf-8"), {"__name__": "__main__"}
    for match in BLOCK.finditer(text):
        if match[1] == "pycon":
            run_python(match[2], names, page, text.count("\n", 0, match.start(2)))
        else:
            run_commands(match[2])


EXPORTS = [getattr(module, name) for module in (pz, reference) for name in module.__all__]
FUNCTIONS = list(filter(inspect.isfunction, EXPORTS))
METHODS = {
    method
    for kind in filter(inspect.isclass, EXPORTS)
    for method in (getattr(kind, name) for name in vars(kind) if name[0] != "_")
    if inspect.isroutine(method) and ">>>" in (method.__doc__ or "")
}


@pytest.mark.parametrize("function", FUNCTIONS + sorted(METHODS, key=repr), ids=lambda one: one.__qualname__)
def test_a_public_function_has_an_example_that_runs(function, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert ">>>" in function.__doc__
    run_python(inspect.getdoc(function), {"pz": pz}, Path(inspect.getfile(function)), 0)


def prose(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    """The anchors that GitHub gives to the page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda p: p.name)
def test_relative_links_lead_to_files_and_headings(page):
    links = re.findall(r"\]\((?!\w+:)([^)\s]+)", prose(page))
    assert [link for link in links if not resolves(page, link)] == []


def test_the_api_page_names_every_export():
    text = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert [name for name in pz.__all__ if not re.search(rf"`(pz\.)?{name}\b", text)] == []


def test_the_screen_on_the_page_about_playing_is_the_real_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shown = re.search(r"```text\n(.*?)\n```", (ROOT / "docs" / "play.md").read_text("utf-8"), re.DOTALL)[1]
    assert shown in run("play roman --seed 3", stdin="AH QC\n").stdout
