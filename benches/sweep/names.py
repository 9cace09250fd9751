"""The names of everything that a user can call, read from the package so that none is forgotten."""

import inspect
from collections.abc import Iterator
from functools import cached_property
from typing import get_args

import pazienza as pz
from pazienza import gym, reference
from pazienza._cli.app import COMMANDS
from pazienza._play.browser import protocol, start_protocol


def public_names() -> set[str]:
    """A plain field does no work, and is left out."""
    calls = {name for name, value in _exports() if inspect.isroutine(value)}
    commands = {f"pazienza {name}" for name in COMMANDS}
    requests = {f"board {request.__name__}" for request in get_args(protocol.Request)}
    requests |= {f"start {request.__name__}" for request in get_args(start_protocol.Request)}
    return {*calls, *properties(), *commands, *requests}


def properties() -> list[str]:
    return [
        name
        for name, value in _exports()
        if isinstance(value, property | cached_property) or inspect.isgetsetdescriptor(value)
    ]


def _exports() -> Iterator[tuple[str, object]]:
    for prefix, module in ("", pz), ("gym.", gym), ("reference.", reference):
        for name in module.__all__:
            value = getattr(module, name)
            yield prefix + name, value
            if inspect.isclass(value) and value is not pz.Playable:
                for member in _own_members(value):
                    yield f"{prefix}{name}.{member}", inspect.getattr_static(value, member)


def _own_members(kind: type) -> set[str]:
    """What a class of the package defines, unless a public base class has it too."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("pazienza")]
    inherited = {name for base in ours[1:] if base.__name__ in pz.__all__ for name in dir(base)}
    return {name for base in ours for name in vars(base) if not name.startswith("_")} - inherited
