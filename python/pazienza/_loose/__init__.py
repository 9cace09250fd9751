"""Text as people type and save it, put into the strict form that both engines parse.

Only notation is known here. The engines say whether a position is valid, or a move one of the game.
"""

from pazienza._loose.moves import strict_card, strict_move
from pazienza._loose.position import has_unknown_stock, read_position
from pazienza._loose.shape import Shape

__all__ = ["Shape", "has_unknown_stock", "read_position", "strict_card", "strict_move"]
