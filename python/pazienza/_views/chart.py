"""A review's chance over the game, as SVG. A click on anything with `data-move` shows that position."""

from collections.abc import Iterable, Sequence
from html import escape

from pazienza._views.steps import LISTED_MISTAKES, NOTABLE, ReviewStep, luck_words, mistake_words, mistakes

_WIDTH, _HEIGHT = 600, 130
_LEFT, _MARGIN = 42, 10
_MISTAKE, _GOOD_LUCK, _BAD_LUCK = "#d62839", "#1a9850", "#7b61c9"


def chart(steps: Sequence[ReviewStep]) -> str:
    if not steps:
        return ""
    last = steps[-1]
    chances = [*(step.chance for step in steps), last.chance - last.cost + last.luck]
    move_width = (_WIDTH - _LEFT - _MARGIN) / len(steps)
    points = [
        (round(_LEFT + moves * move_width, 1), _height_of(chance)) for moves, chance in enumerate(chances)
    ]
    legend = (_MISTAKE, "●", "mistake"), (_GOOD_LUCK, "▲", "good luck"), (_BAD_LUCK, "▼", "bad luck")
    listed = sorted(mistakes(steps)[:LISTED_MISTAKES])
    line = " ".join(f"{x},{y}" for x, y in points)
    return "".join(
        [
            f'<svg class="chart" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="Chances">',
            *map(_grid_line, (0, 0.5, 1)),
            f'<path class="cursor" d="M{_LEFT} 0V{_HEIGHT}" stroke="#ff8a1f" data-step="{move_width}"/>',
            f'<polyline points="{line}" fill="none" stroke="currentColor"/>',
            *_marks(steps, points),
            "</svg><p>The chance of a win: ",
            ", ".join(f'<span style="color:{colour}">{sign}</span> {name}' for colour, sign, name in legend),
            "</p>",
            *(_button(index, steps[index]) for index in listed),
        ]
    )


def _grid_line(chance: float) -> str:
    y = _height_of(chance)
    return (
        f'<path d="M{_LEFT} {y}H{_WIDTH - _MARGIN}" stroke="#8884"/><text x="{_LEFT - 8}" y="{y + 4}" '
        f'font-size="12" text-anchor="end" fill="currentColor">{chance:.0%}</text>'
    )


def _button(index: int, step: ReviewStep) -> str:
    return f'<button class="mistake" data-move="{index}">{escape(mistake_words(index, step))}</button>'


def _height_of(chance: float) -> float:
    return round(_HEIGHT - _MARGIN - chance * (_HEIGHT - 2 * _MARGIN), 1)


def _marks(steps: Sequence[ReviewStep], points: Sequence[tuple[float, float]]) -> Iterable[str]:
    """A mistake leads to the position before it, and luck to the cards that it brought."""

    def mark(moves: int, shape: str, colour: str, words: str) -> str:
        (x, y), tip = points[moves], f"<title>{escape(words)}</title>"
        return f'<path d="M{x} {y}{shape}" fill="{colour}" data-move="{moves}">{tip}</path>'

    for index, step in enumerate(steps):
        if abs(step.luck) >= NOTABLE:
            shape, colour = ("m0-6l6 10h-12z", _GOOD_LUCK) if step.luck > 0 else ("m0 6l6-10h-12z", _BAD_LUCK)
            yield mark(index + 1, shape, colour, luck_words(index, step))
    for index in mistakes(steps):
        yield mark(index, "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0", _MISTAKE, mistake_words(index, steps[index]))
