"""Searching one game: the solver, hints, reviews, and deals of a level."""
