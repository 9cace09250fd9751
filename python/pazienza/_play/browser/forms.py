"""The page's forms about a real table: one asks for a card, and the other edits a draft of the table."""

from pazienza._base.errors import escaped, quoted
from pazienza._core import PazienzaError
from pazienza._play.browser import protocol
from pazienza._play.browser.protocol import CardForm, DraftData, TableForm
from pazienza._play.draft import BLANK, Draft
from pazienza._play.draft_check import EnteredTable, EntryError, check_draft
from pazienza._play.draft_text import more_stock, read_part, remarks_in, take_part, take_table
from pazienza._play.session import Session
from pazienza._rules import description_of
from pazienza._text.findings import Fault, Kind
from pazienza._text.shape import GAP
from pazienza._text.tokens import written
from pazienza._views import VIEWS, shapes
from pazienza._views.signs import with_signs
from pazienza._views.timeline import card_data, table_layout

# The box for pasted lines that hold no cards. If the reader refuses one, the player can delete it there.
_REMARKS = "remarks"


def form_of(session: Session) -> CardForm | TableForm | None:
    """The form for what the session is asking, if anything."""
    if session.draft:
        return _table_form(session.draft, is_shuffle=session.awaited is not None)
    if session.awaited:
        return CardForm("Which card turned up?", list(map(card_data, session.game.unseen)))
    return None


def _table_form(draft: Draft, *, is_shuffle: bool) -> TableForm:
    view, table = VIEWS[draft.rules.name], description_of(draft.rules)
    return TableForm(
        question="How do the cards lie after the redeal?" if is_shuffle else "How do your cards lie?",
        palette=list(map(card_data, draft.cards.values())),
        table=table_layout(view, table),
        under=[shapes.pile_label("stock", view.piles(table)["stock"])] if table.stock_size else [],
        gap=GAP,
        draft=draft_data(draft),
    )


def draft_data(draft: Draft) -> DraftData:
    places = draft.places
    boxes = dict.fromkeys(draft.shape.labels, "") | draft.values
    if draft.remarks:
        boxes[_REMARKS] = escaped(" / ".join(draft.remarks))
    error_words, error_places = "", []
    error = check_draft(draft)
    if isinstance(error, EntryError) and not _may_pass(draft, error):
        where = f"row {error.row + 1}: " if error.row is not None and error.row < draft.height else ""
        error_words = escaped(where + error.cause)
        error_places = list(error.places) or [place for place in places if place.row == error.row]
    cells = [word for row in draft.rows[: draft.height] for word in row]
    stock = draft.understood(draft.stock)
    return DraftData(
        cells=cells + (stock[:1] or [BLANK]) if draft.shape.shows_stock_top else cells,
        blanks=list(map(places.index, draft.blanks)),
        # The stock is the first place after the table's.
        cursor=draft.shape.size if draft.is_at_stock else places.index(draft.cursor),
        stock=stock,
        prompt=escaped(_prompt(draft, stock)),
        boxes=boxes,
        error=error_words,
        error_cells=list(map(places.index, error_places)),
    )


def _is_stock_begun(draft: Draft) -> bool:
    """Whether some cards of the stock are entered, beyond one that lies face up, and more may follow."""
    face_up = 1 if draft.shape.shows_stock_top else 0
    return draft.is_at_stock and face_up < len(draft.stock) < draft.shape.stock_size


def _may_pass(draft: Draft, error: EntryError) -> bool:
    """Cards are bound to be missing until the stock is complete, so that is only reported after Done."""
    return _is_stock_begun(draft) and error.kind is Kind.RULES


def _prompt(draft: Draft, stock: list[str]) -> str:
    if not draft.is_table_full:
        gaps = "" if draft.shape.is_pyramid else " A dash is a gap."
        return f"Click or type your cards row by row, from the top left.{gaps}"
    if draft.blanks:
        return "Now enter the whole stock in the order of drawing, or else only its top card."
    if not draft.is_at_stock or len(stock) >= draft.shape.stock_size:
        return "Click Done if this is your table. To change a card, click it."
    if _is_stock_begun(draft):
        return f"Stock ({len(stock)} of {draft.shape.stock_size}): {with_signs(' '.join(stock))}"
    return "If you know the stock, enter it in the order of drawing: Solve needs it. Otherwise click Done."


def edit(draft: Draft, request: protocol.Edit) -> EnteredTable | None:
    """Do what the page asks. Gives the table if the player is done with it, and nothing is wrong."""
    try:
        match request:
            case protocol.SubmitTable():
                return _finished(draft)
            case protocol.TypeText():
                was_paste = _take_text(draft, request.text)
                if was_paste and not draft.blanks:
                    return _finished(draft)
            case protocol.PutCard() if request.card in (GAP, *draft.cards):
                draft.put(request.card)
            case protocol.Erase():
                draft.erase()
            case protocol.SelectCell() if request.cell in range(len(draft.places)):
                draft.select(draft.places[request.cell])
            case protocol.FillBox() if request.box == _REMARKS:
                draft.remarks = remarks_in(read_part(draft, request.text))
            case protocol.FillBox() if request.box in draft.shape.labels:
                draft.set_value(request.box, request.text)
            case _:
                raise PazienzaError("the form has no such card, cell or box")
    except Fault as fault:
        raise PazienzaError(fault.cause) from None
    return None


def _finished(draft: Draft) -> EnteredTable | None:
    checked = check_draft(draft)
    if checked is None:
        names = list(VIEWS[draft.rules.name].places(description_of(draft.rules)).values())
        raise PazienzaError(f"{names[draft.places.index(draft.blanks[0])]}: nothing is entered yet")
    if isinstance(checked, EnteredTable):
        return checked
    if _may_pass(draft, checked):
        raise PazienzaError(checked.cause)
    if checked.places:
        draft.select(checked.places[0])  # The next card from the palette then replaces the wrong one.
    return None


def _take_text(draft: Draft, text: str) -> bool:
    """Takes the text into the draft. Returns whether it was a paste, which needs no click on Done."""
    if words := more_stock(draft, text):
        draft.set_stock([*draft.stock, *words])
        return False
    try:
        take_table(draft, text)
    except Fault as fault:
        why_not_whole = fault
    else:
        return True
    part = read_part(draft, text)
    if not (part.rows or part.values):
        raise PazienzaError(f"{quoted(text)} is no row of cards such as 7h qs 10d")
    try:
        take_part(draft, part, may_wrap=True)
    except Fault:
        is_meant_as_whole = sum(len(written(row)) for row in part.rows) >= draft.shape.size
        if is_meant_as_whole:
            raise why_not_whole from None
        raise
    return len(part.rows) > 1
