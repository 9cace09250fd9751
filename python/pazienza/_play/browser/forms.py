"""The page's forms about a real table: one asks for a card, and the other edits a draft of the table."""

from pazienza._base.errors import escaped, quoted
from pazienza._core import Game, PazienzaError
from pazienza._play.draft import Draft, Entered, Problem
from pazienza._rules import description_of, shape_of
from pazienza._text.findings import Fault
from pazienza._text.shape import GAP
from pazienza._text.tokens import written
from pazienza._views import VIEWS, shapes
from pazienza._views.timeline import Json, card_data, table_data

# The box that shows what was skipped, so that the player can clear a remark which the reader refuses.
_REMARKS = "remarks"


def card_form(game: Game) -> Json:
    return {"question": "Which card turned up?", "palette": list(map(card_data, game.unseen))}


def table_form(draft: Draft, *, is_shuffle: bool) -> Json:
    view, table = VIEWS[draft.rules.name], description_of(draft.rules)
    stock = [view.piles(table)["stock"]] if table.shows_stock_top else []
    return {
        "question": "How do the cards lie after the redeal?" if is_shuffle else "How do your cards lie?",
        "palette": list(map(card_data, draft.cards.values())),
        "table": table_data(view, table),
        "under": [shapes.pile_label("stock", at) for at in stock],
        "gap": GAP,
        "draft": draft_data(draft),
    }


def draft_data(draft: Draft) -> Json:
    """What the page draws of the draft. It numbers the cells row by row."""
    places, problem = draft.places, draft.read()
    boxes = dict.fromkeys(shape_of(draft.rules).labels, "") | draft.values
    if draft.remarks:
        boxes[_REMARKS] = escaped(" / ".join(draft.remarks))
    data = {
        "cells": [word for row in draft.rows for word in row],
        "blanks": list(map(places.index, draft.blanks)),
        "cursor": places.index(draft.cursor),
        "boxes": boxes,
    }
    if not isinstance(problem, Problem):
        return data | {"fault": "", "faulty": []}
    is_in_a_row = problem.row in range(len(shape_of(draft.rules).widths))
    where = f"row {problem.row + 1}: " if problem.row is not None and is_in_a_row else ""
    faulty = problem.places or [place for place in places if place.row == problem.row]
    return data | {"fault": escaped(where + problem.cause), "faulty": list(map(places.index, faulty))}


def edit(draft: Draft, action: str, text: str, box: str, cell: int) -> Entered | None:
    """Do what the page asks. Gives the table if the player is done with it, and nothing is wrong."""
    try:
        if action == "enter":
            return _finished(draft)
        if action == "type":
            return _finished(draft) if _typed(draft, text) and not draft.blanks else None
        if action == "put" and text in (GAP, *draft.cards):
            draft.put(text)
        elif action == "erase":
            draft.erase()
        elif action == "select" and cell in range(len(draft.places)):
            draft.cursor = draft.places[cell]
        elif action == "fill" and box == _REMARKS:
            draft.remarks = [remark.text.strip() for remark in draft.part_of(text).remarks]
        elif action == "fill" and box in shape_of(draft.rules).labels:
            draft.set_value(box, text)
        else:
            raise PazienzaError("the form has no such card, cell or box")
    except Fault as fault:
        raise PazienzaError(fault.cause) from None
    return None


def _finished(draft: Draft) -> Entered | None:
    verdict = draft.read()
    if verdict is None:
        names = list(VIEWS[draft.rules.name].places(description_of(draft.rules)).values())
        raise PazienzaError(f"{names[draft.places.index(draft.blanks[0])]}: nothing is entered yet")
    if isinstance(verdict, Entered):
        return verdict
    if verdict.places:
        draft.cursor = verdict.places[0]  # The next card from the palette then replaces it.
    return None


def _typed(draft: Draft, text: str) -> bool:
    """Takes the text into the draft. Returns whether it was a paste, which needs no click on Done."""
    try:
        draft.take_table(text)
    except Fault as fault:
        why_not_whole = fault
    else:
        return True
    part = draft.part_of(text)
    if not (part.rows or part.values):
        raise PazienzaError(f"{quoted(text)} is no row of cards such as 7h qs 10d")
    try:
        draft.take_part(part, runs_on=True)
    except Fault:
        is_meant_as_whole = sum(len(written(row)) for row in part.rows) >= shape_of(draft.rules).size
        if is_meant_as_whole:
            raise why_not_whole from None
        raise
    return len(part.rows) > 1
