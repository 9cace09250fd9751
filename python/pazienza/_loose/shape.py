"""What the reader must know of a game. An engine's own fresh deal shows it."""

from typing import Any, NamedTuple, Self

GAP = "--"
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "N", "Q", "K")


class Shape(NamedTuple):
    game: str
    options: dict[str, Any]
    widths: tuple[int, ...]
    labels: tuple[str, ...]
    ranks: tuple[str, ...]
    gaps: int
    stock_size: int
    is_pyramid: bool  # Its rows are too short to wrap, the last may be empty, and suits do not matter.
    has_suits: bool = True  # False while a pyramid in ranks alone is read.

    @classmethod
    def of_deal(cls, game: str, options: dict[str, object], strict_text: str) -> Self:
        lines, words = [line.split() for line in strict_text.splitlines()], strict_text.split()
        piles = {first.removesuffix(":"): rest for first, *rest in lines if first.endswith(":")}
        widths = tuple(map(len, lines[: len(lines) - len(piles)]))
        labels = (*piles, "removed") if "stock" in piles else tuple(piles)
        ranks = tuple(rank for rank in RANKS if rank == "A" or f"{rank}C" in words)
        stock_size, is_pyramid = len(piles.get("stock", ())), widths == tuple(range(1, len(widths) + 1))
        return cls(game, options, widths, labels, ranks, words.count(GAP), stock_size, is_pyramid)
