"""A position as people type and save it, put into the strict form that both engines parse.

Only notation is known here. The engines say whether a position is valid.
"""
