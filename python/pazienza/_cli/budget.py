"""The flags that limit a search or a player."""

import re
from typing import Annotated

import typer

from pazienza._budget import DEFAULT_MAX_MEMORY, DEFAULT_MAX_NODES, Budget
from pazienza._errors import ParseError
from pazienza._messages import quoted

MaxNodesOption = Annotated[
    str | None,
    typer.Option(
        "--max-nodes",
        metavar="N",
        help=f"Give a search up after N positions (default {DEFAULT_MAX_NODES}); none is no limit.",
    ),
]
MaxMemoryOption = Annotated[
    str | None,
    typer.Option(
        "--max-memory",
        metavar="SIZE",
        help=f"Memory for searching, in bytes or as 500M or 2G (default {DEFAULT_MAX_MEMORY >> 20}M).",
    ),
]
EffortOption = Annotated[float, typer.Option("--effort", metavar="X", help="Scales the work of the search.")]

_NODES = re.compile(r"[0-9][0-9_]{0,40}")
_SIZE = re.compile(r"([0-9]{1,20}(?:\.[0-9]+)?) ?(?:([kmgt])i?)?b?")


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
