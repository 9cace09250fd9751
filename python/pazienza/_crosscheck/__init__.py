"""The cross-check: the same games, played in step on the reference engine and on the engine under test."""
