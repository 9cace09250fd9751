"""What every game does under every option."""

import copy
import re
from itertools import islice

import pytest

import pazienza as pz
from copies import unpickled
from positions import cells, fresh_deck, legal, pile, played, random_walk, seen_stock, view

COPIERS = {
    "copy": lambda game: game.copy(),
    "copy.copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": unpickled,
}


def future(game):
    return [view(moment) for moment in random_walk(game, seed=1)]


def some_positions(game):
    return islice(random_walk(game), 0, None, 7)


def texts(rows):
    return [["--" if card is None else str(card) for card in row] for row in rows]


@pytest.mark.parametrize("copier", COPIERS.values(), ids=COPIERS)
def test_a_copy_is_independent_and_has_the_same_past_and_future(engine, variant, copier):
    game = played(engine.deal(variant, 1), 3)
    before = view(game)
    twin = copier(game)
    assert type(twin) is type(game)
    twin.undo()
    assert view(twin) == view(played(engine.deal(variant, 1), 2))
    twins_future = future(copier(game))
    assert view(game) == before
    assert future(game) == twins_future


@pytest.mark.parametrize("copier", COPIERS.values(), ids=COPIERS)
def test_a_copy_of_a_resampled_game_keeps_its_rules_seed_history_and_future(variant, copier):
    game = played(played(variant.deal(1), 2).resample(5), 2)
    twin = copier(game)
    assert (twin.rules, twin.seed, twin.history) == (variant, 5, game.history)
    assert future(twin) == future(game)


def test_undo_retraces_the_game_and_the_same_future_comes_again(engine, variant):
    game = engine.deal(variant, 2)
    views = future(game)
    for earlier in reversed(views[:-1]):
        move = game.undo()
        assert view(game) == earlier
        assert str(move) in legal(game)
    with pytest.raises(pz.IllegalMoveError):
        game.undo()
    assert future(game) == views


def test_a_positions_text_sets_up_that_position(engine, variant):
    for game in some_positions(engine.deal(variant, 3)):
        assert view(engine.setup(variant, game.position(), 0)) == view(game)


def test_every_id_is_accepted_exactly_when_it_is_listed(engine, variant):
    for game in islice(random_walk(engine.deal(variant, 4)), 0, None, 25):
        before, accepted = view(game), []
        for move in variant.moves:
            try:
                game.play(move.id)
            except pz.IllegalMoveError:
                continue
            accepted.append(str(game.undo()))
        assert view(game) == before
        assert sorted(accepted) == sorted(legal(game))


def test_moves_are_listed_by_id_but_for_twos_that_leave_a_first_cell(engine, variant):
    ids = {str(move): move.id for move in variant.moves}
    for game in random_walk(engine.deal(variant, 5)):
        late = {"redeal"} | {f"{row[0]}@{to}" for row in cells(game.position())[:4] for to in "1234"}
        assert legal(game) == sorted(set(legal(game)), key=lambda move: (move in late, ids[move]))


def test_always_playing_the_first_move_ends_the_game(engine, variant):
    game = engine.deal(variant, 6)
    for _ in range(10_000):
        if game.is_over:
            break
        assert game.status == "playing"
        game.play(game.legal_moves()[0])
    assert (game.is_over, game.legal_moves()) == (True, [])
    assert game.status in (pz.Status.WON, pz.Status.LOST)


def test_perft_counts_move_sequences_and_changes_nothing(engine, variant):
    game = engine.deal(variant, 7)
    before, replies = view(game), 0
    for move in game.legal_moves():
        game.play(move)
        replies += len(game.legal_moves())
        game.undo()
    assert [game.perft(depth) for depth in range(3)] == [1, len(game.legal_moves()), replies]
    assert view(game) == before
    assert [played(game, None).perft(depth) for depth in range(3)] == [1, 0, 0]


def test_history_is_the_moves_played(variant):
    game, moves = variant.deal(8), []
    while not game.is_over:
        moves.append(game.legal_moves()[0])
        game.play(moves[-1])
    assert game.history == tuple(moves)
    assert game.undo() is moves[-1]
    assert game.history == tuple(moves[:-1])


def test_keys_are_equal_exactly_when_positions_are(variant):
    pairs = set()
    for seed, rng in [(9, 0), (9, 1), (9, 2), (9, 3), (10, 0)]:
        for game in random_walk(variant.deal(seed), rng):
            for same_or_similar in game, game.resample(0), variant.setup(game.position(), 1):
                pairs.add((same_or_similar.key, same_or_similar.position()))
    keys, positions = map(set, zip(*pairs, strict=True))
    assert len(keys) == len(positions) == len(pairs)
    assert {type(key) for key in keys} == {bytes}


def test_resample_is_setup_of_what_is_visible(variant):
    for game in some_positions(variant.deal(11)):
        visible = text = game.position()
        if game.unseen:
            removed = [card for card in fresh_deck(variant) if card not in text.split()]
            visible = re.sub("stock:.*", " ".join(["stock:", *seen_stock(game), "?"]), text)
            visible += " ".join(["\nremoved:", *removed])
        sample = game.resample(12)
        assert (type(sample), sample.seed, sample.history) == (type(game), 12, ())
        assert future(sample) == future(variant.setup(visible, 12))
        assert game.position() == text


def test_resample_takes_the_hidden_future_from_its_seed_alone(default_rules):
    game = default_rules.deal(13)
    assert future(game.resample(1)) == future(game.resample(2).resample(1))
    assert future(game.resample(1)) != future(game.resample(2))


def test_locate_finds_the_cards_in_cells_and_no_others(variant):
    for game in some_positions(variant.deal(14)):
        rows = cells(game.position())
        places = {card: (r, c) for r, row in enumerate(rows) for c, card in enumerate(row)}
        for card in fresh_deck(variant):
            assert game.locate(card) == places.get(card)
        for card in (card for move in game.legal_moves() for card in move.cards):
            assert game.locate(card) == places.get(str(card))


def test_destination_is_where_a_legal_move_puts_its_card(variant):
    for game in some_positions(variant.deal(15)):
        for move in variant.moves:
            expected = None
            if move.kind == "move" and move in game.legal_moves():
                game.play(move)
                expected = game.locate(move.cards[0])
                game.undo()
            assert game.destination(move) == game.destination(move.id) == expected
            assert game.destination(str(move)) == expected


def test_the_tables_properties_agree_with_the_text(variant):
    for game in random_walk(variant.deal(16)):
        text = game.position()
        rows = cells(text)
        if not isinstance(game, pz.GapsGame):
            uncovered = [
                card
                for row, below in zip(rows, [*rows[1:], []], strict=True)
                for column, card in enumerate(row)
                if card != "--" and set(below[column : column + 2]) <= {"--"}
            ]
            waste = pile(text, "waste:")
            free = uncovered + seen_stock(game)[:1] + waste[-1:]
            assert texts([*game.pyramid, game.waste, game.free]) == [*rows, waste, free]
            assert variant.name == "roman" or texts([game.stock]) == [seen_stock(game)]
            assert game.stock_size == len(pile(text, "stock:"))
        else:
            assert texts(game.rows) == rows
            assert [str(game.redeals_left)] == pile(text, "redeals:")
            assert (len(game.sequence_lengths), sum(game.sequence_lengths)) == (len(rows), game.score)
