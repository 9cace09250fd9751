"""The parts of the server's replies that describe a game, a position in it, and advice."""

from pazienza import _core
from pazienza._advice.hints import Advice
from pazienza._base.rewind import rewound
from pazienza._core import Game, Move
from pazienza._play.browser.protocol import (
    AdviceData,
    GameData,
    LegalMove,
    PlayedLine,
    PositionReply,
    RatedMove,
    SolutionData,
)
from pazienza._play.browser.solver import goals_of
from pazienza._play.session import Session
from pazienza._play.variations import Variations
from pazienza._views import view_of
from pazienza._views.signs import with_signs
from pazienza._views.timeline import ReviewData, Timeline


def game_data(
    session: Session, timeline: Timeline, review: ReviewData | None, solution: SolutionData | None, saved: str
) -> GameData:
    playthrough, game = session.playthrough, session.game
    position = position_reply(game, timeline)
    return GameData(
        origin=playthrough.origin,
        saved=saved,
        rules=lesson(game),
        piles=position.piles,
        legal_moves=position.legal_moves,
        can_redo=bool(playthrough.redo_stack),
        is_real=game.is_real,
        goals=goals_of(game),
        lines=_played_lines(session.variations),
        solution=solution,
        timeline=timeline.data(review),
    )


def lesson(game: Game) -> list[str]:
    return list(map(with_signs, view_of(game).lesson(game)))


def position_reply(game: Game, timeline: Timeline) -> PositionReply:
    lines = view_of(game).pile_lines(game, known_stock=_core.knows_stock(game))
    # A long pile goes on in indented lines, which are joined because the page wraps text itself.
    piles = with_signs("\n".join(lines).replace("\n ", " "))
    return PositionReply([_legal_move(game, move, timeline) for move in game.legal_moves()], piles)


def advice_data(game: Game, advice: Advice, timeline: Timeline) -> AdviceData:
    moves = [
        RatedMove(_legal_move(game, move, timeline), chance, advice.describe(move))
        for move, chance in advice.chances.items()
    ]
    return AdviceData(moves, timeline.line(game, advice.line))


def _legal_move(game: Game, move: Move, timeline: Timeline) -> LegalMove:
    return LegalMove(
        text=str(move),
        words=view_of(game).move_words(game, move),
        spots=timeline.spots(game, move),
        drop=timeline.drop_place(game, move),
        has_cards=bool(move.cards),
    )


def _played_lines(variations: Variations) -> list[PlayedLine]:
    main_line = variations.lines[0]
    return [
        PlayedLine(
            words="Main line" if line is main_line else _variation_words(line.game, main_line.game),
            is_current=line is variations.current,
        )
        for line in variations.lines
    ]


def _variation_words(game: Game, main_game: Game) -> str:
    """A variation is named by its first move that the main line does not have."""
    main_moves = main_game.history
    for at, move in enumerate(game.history):
        if main_moves[at : at + 1] != (move,):
            return f"Move {at + 1}: {view_of(game).move_words(rewound(game, at), move)}"
    return f"Up to move {len(game.history)}"
