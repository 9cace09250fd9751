"""Replays: a game's rules, seed and moves, as a value and as JSON."""
