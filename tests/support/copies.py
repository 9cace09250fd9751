"""The round trips that every public value survives."""

import copy
import pickle
import pickletools
import re

# The private functions that never move.
_STABLE = {"_rules restore_rules", "_rules restore_game", "_core find_card", "_core find_move"}


def unpickled(value):
    return pickle.loads(pickle.dumps(value))


def copies(value):
    return [unpickled(value), copy.deepcopy(value)]


def survives_copying(value):
    return copies(value) == [value, value]


def private_names(value):
    """What a pickle of `value` would import from the package's private modules, but for the stable names."""
    texts = (str(argument) for _, argument, _ in pickletools.genops(pickle.dumps(value, 2)))
    names = {text.removeprefix("pazienza.") for text in texts if re.match(r"pazienza\S*[. :]_", text)}
    return names - _STABLE
