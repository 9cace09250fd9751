"""A run of pickles, read as plain data. Nothing that they name is imported or called.

`pickle.Unpickler` with a `find_class` of its own would still allocate whatever a few bytes ask for, and hash
tuples of any depth.
"""

import io
import pickletools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pazienza._base.limits import MOST_SAVE_OPCODES
from pazienza._core import ParseError

_CONSTANTS = {"NONE": None, "NEWTRUE": True, "NEWFALSE": False, "EMPTY_TUPLE": ()}
_TUPLE_SIZES = {"TUPLE1": 1, "TUPLE2": 2, "TUPLE3": 3}
_VALUES = {"BININT", "BININT1", "BININT2", "LONG1", "BINFLOAT", "SHORT_BINUNICODE", "BINUNICODE"}
_VALUES |= {"SHORT_BINBYTES", "BINBYTES"}


@dataclass(eq=False, slots=True)
class Instance:
    """What a call would have made: the name of its class, and the attributes that it would be given."""

    name: object
    state: Any = None


def read_pickles(data: bytes) -> Iterator[Any]:
    """Each pickle in turn. They share one memo.

    A broken one, or one more than there is, raises `ValueError`, `LookupError`, `AttributeError` or
    `TypeError`.
    """
    file, machine = io.BytesIO(data), _Machine()
    opcodes = iter(range(MOST_SAVE_OPCODES))
    while True:
        for opcode, argument, _ in pickletools.genops(file):
            if next(opcodes, None) is None:
                raise ParseError(
                    f"the saved game is too long: the limit is {MOST_SAVE_OPCODES:,} pickle opcodes"
                )
            machine.run(opcode.name, argument)
        yield machine.stack.pop()


class _Machine:
    def __init__(self) -> None:
        self.stack: list[Any] = []
        self._marks: list[int] = []
        self._memo: dict[int, Any] = {}

    def run(self, opcode: str, argument: Any) -> None:  # noqa: ANN401 - its type depends on the opcode
        stack = self.stack
        match opcode:
            case _ if opcode in _VALUES:
                stack.append(argument)
            case _ if opcode in _CONSTANTS:
                stack.append(_CONSTANTS[opcode])
            case "PROTO" | "FRAME" | "STOP":
                pass
            case "MARK":
                self._marks.append(len(stack))
            case "POP":
                stack.pop()
            case "MEMOIZE" | "BINPUT" | "LONG_BINPUT":
                self._memo[len(self._memo) if argument is None else argument] = stack[-1]
            case "BINGET" | "LONG_BINGET":
                stack.append(self._memo[argument])
            case "EMPTY_LIST" | "EMPTY_DICT":
                stack.append([] if opcode == "EMPTY_LIST" else {})
            case "TUPLE" | "TUPLE1" | "TUPLE2" | "TUPLE3":
                stack.append(tuple(self._take(_TUPLE_SIZES.get(opcode))))
            case "APPEND" | "APPENDS":
                items = self._take(1 if opcode == "APPEND" else None)
                stack[-1].extend(items)
            case "SETITEM" | "SETITEMS":
                items = self._take(2 if opcode == "SETITEM" else None)
                # A key that is not a string is dropped: no caller needs one, and it can be slow to hash.
                stack[-1].update(
                    pair for pair in zip(items[::2], items[1::2], strict=True) if type(pair[0]) is str
                )
            # Only the name of a class is kept, without its module and the arguments of its call.
            case "GLOBAL" | "STACK_GLOBAL":
                stack.append(argument.rpartition(" ")[2] if argument else self._take(2)[1])
            case "NEWOBJ" | "REDUCE":
                stack.append(Instance(self._take(2)[0]))
            case "BUILD":
                state = stack.pop()
                stack[-1].state = state
            case _:
                raise ValueError(f"the opcode {opcode} is not read")

    def _take(self, count: int | None) -> list[Any]:
        """So many items off the stack, or all since the last mark."""
        first = self._marks.pop() if count is None else len(self.stack) - count
        if first < 0:
            raise ValueError("the stack has too few items")
        items, self.stack[first:] = self.stack[first:], []
        return items
