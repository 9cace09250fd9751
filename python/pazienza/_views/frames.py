"""A game's picture as pixels, for videos. It needs the [gym] extra."""

import io

import numpy as np
from numpy.typing import NDArray

from pazienza._core import Game


def frame(game: Game) -> NDArray[np.uint8]:
    """The game as an RGB array of the shape (height, width, 3)."""
    import resvg_py
    from PIL import Image

    png = resvg_py.svg_to_bytes(svg_string=game.svg(), background="white")
    return np.array(Image.open(io.BytesIO(png)).convert("RGB"))
