"""The round trips that every public value survives."""

import copy
import pickle


def unpickled(value):
    return pickle.loads(pickle.dumps(value))


def copies(value):
    return [unpickled(value), copy.deepcopy(value)]


def survives_copying(value):
    return copies(value) == [value, value]
