"""docs/cli.md against the commands and flags that `--help` lists."""

import re

import pytest

from command_line import commands, run
from paths import ROOT

DOCS = ROOT / "docs"
PAGE = (DOCS / "cli.md").read_text("utf-8")
FLAG = r"--[a-z][a-z-]*"
SECTIONS = dict(re.findall(r"^## ([^\n]*)\n(.*?)(?=^## |\Z)", PAGE, re.MULTILINE | re.DOTALL))
SHARED_FLAGS = dict(re.findall(rf"^\| `({FLAG})[^`]*` \| (.*)", SECTIONS["Shared flags"], re.MULTILINE))


def flags_in(text):
    return set(re.findall(FLAG, text))


def flags_of(command):
    flags = set(re.findall(rf"^  (?:-\w, )?({FLAG})", run(f"{command} --help").stdout, re.MULTILINE))
    assert "--help" in flags
    return flags - {"--help"}


def commands_named_by(meaning):
    """Those to which a shared flag is limited, if its meaning starts like "In `hint` and `solve`,"."""
    limit = re.match(r"In (`\w+`(, | and )?)+", meaning)
    return re.findall(r"`(\w+)`", limit[0]) if limit else None


def test_each_command_has_a_row_and_a_section_and_none_is_invented():
    rows = re.findall(r"^\| \[`(\w+)[^`]*`\]\(#\1\)", PAGE, re.MULTILINE)
    sections = [heading for heading in SECTIONS if heading.islower()]
    assert sorted(rows) == sorted(sections) == sorted(commands())


@pytest.mark.parametrize("command", commands())
def test_each_flag_is_shared_or_in_its_commands_section_or_on_a_page_that_it_links_to(command):
    section = SECTIONS[command]
    linked = [(DOCS / name).read_text("utf-8") for name in re.findall(r"\]\((\w+\.md)", section)]
    shared = {
        flag for flag, meaning in SHARED_FLAGS.items() if command in (commands_named_by(meaning) or [command])
    }
    assert flags_of(command) - shared - flags_in("\n".join([section, *linked])) == set()


@pytest.mark.parametrize("command", commands())
def test_a_command_has_each_flag_that_the_page_gives_it(command):
    shared = {flag for flag, meaning in SHARED_FLAGS.items() if command in (commands_named_by(meaning) or [])}
    assert (flags_in(SECTIONS[command]) | shared) - flags_of(command) == set()


def test_the_page_invents_no_flag():
    real = {"--help"}.union(flags_of(""), *map(flags_of, commands()))
    assert flags_in(PAGE) - real == set()
