"""How much input is taken. Each limit is far above real use, and the docs state them all."""

MOST_MOVES = 1_000_000
# Holds the most moves, one a line and indented by eight, beside the largest meta.
LONGEST_TEXT = 20_000_000
LONGEST_META = 1_000_000
DEEPEST_META = 64
MOST_DIGITS = 100
LONGEST_POSITION = 100_000
LONGEST_KEYWORD = 100
LONGEST_SAVE = 10_000_000
MOST_SAVE_OPCODES = 2_000_000
MOST_PAGE_MOVES = 100_000
