"""Makes pickles call a class or a function by its public name, so that its code can move to another file."""

import copyreg
import sys
from collections.abc import Callable
from enum import EnumType
from typing import Any, TypeVar

FunctionT = TypeVar("FunctionT", bound=Callable[..., object])


def public(function: FunctionT) -> FunctionT:
    """The mark of a function that the package exports."""
    function.__module__ = "pazienza"
    return function


class PublicType(type):
    """The metaclass of a class that the package exports.

    Such a class must keep its real `__module__`, because `inspect.getsource` has no other way to its file.
    """


class PublicEnumType(PublicType, EnumType):
    """The same for an enum."""


def _by_public_name(kind: type) -> str | tuple[Callable[[str], Any], tuple[str]]:
    from pkgutil import resolve_name  # Few programs pickle a class.

    package = kind.__module__.partition("._")[0]
    if package.partition(".")[0] == "pazienza" and kind.__name__ in sys.modules[package].__all__:
        return resolve_name, (f"{package}:{kind.__name__}",)
    # A private class, or a user's subclass, is pickled as any other class is.
    return kind.__qualname__


copyreg.pickle(PublicType, _by_public_name)
copyreg.pickle(PublicEnumType, _by_public_name)
