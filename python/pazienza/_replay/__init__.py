"""Replays: a game's rules, seed and moves, as a value and as JSON."""

from pazienza._replay.replay import (
    Replay,
    only_replay,
    read_replays,
    replay_of_save,
    require_replay,
    scan_replays,
    write_replays,
)

__all__ = [
    "Replay",
    "only_replay",
    "read_replays",
    "replay_of_save",
    "require_replay",
    "scan_replays",
    "write_replays",
]
