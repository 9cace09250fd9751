"""The mark of a class or a function that the package exports."""

from typing import TypeVar

T = TypeVar("T")


def public(definition: T) -> T:
    """Make pickles and `help` call this `pazienza.NAME`, so that its code can move to another file."""
    definition.__module__ = "pazienza"
    return definition
