"""Deals of Roman and Pyramid as their players keep them in files, and what the commands say of them."""

import json
import re
import textwrap

import pytest

import pazienza as pz
from command_line import refusal, run
from positions import cells, pile, played


class Deal:
    def __init__(self, rules, seed=1):
        self.text = rules.deal(seed).position()
        self.rows, self.stock = cells(self.text), pile(self.text, "stock:")
        self.table = [card for row in self.rows for card in row]
        self.cards = self.table + self.stock


def lines(*rows):
    return "\n".join(map(" ".join, rows))


def wrapped(cards, width):
    return lines(*(cards[first : first + width] for first in range(0, len(cards), width)))


def said(rules, text):
    result = run(f"deal {rules.name} --json --position -", stdin=text)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)["position"], result.stderr


each_pyramid = pytest.mark.parametrize("rules", [pz.Roman(), pz.Pyramid()], ids=repr)

FORMS = {
    "four lines": (lambda deal: wrapped(deal.cards, 13), "from the peak"),
    "a paragraph": (lambda deal: textwrap.fill(" ".join(deal.cards), 60), "from the peak"),
    "two paragraphs": (lambda deal: f"{wrapped(deal.table, 7)}\n\n{wrapped(deal.stock, 8)}", "top first"),
    "a bare stock": (lambda deal: lines(*deal.rows, deal.stock), "top first"),
    "a wrapped stock": (lambda deal: f"{lines(*deal.rows)}\nstock: {wrapped(deal.stock, 14)}", "waste"),
    "deck": (lambda deal: lines(*deal.rows, ["Deck:", *deal.stock]), "from its top"),
    "deck above": (lambda deal: lines(["deck", *deal.stock], *deal.rows), "from its top"),
    "deck for all": (lambda deal: "Deck:\n" + wrapped(deal.cards, 13), "from the peak"),
    "headings": (lambda deal: f"Pyramid\n{lines(*deal.rows)}\nDeck\n{wrapped(deal.stock, 6)}", "'Pyramid'"),
    "headings, stock first": (
        lambda deal: f"Stock\n{lines(deal.stock)}\nTable\n{lines(*deal.rows)}",
        "'Table'",
    ),
    "json": (lambda deal: json.dumps({"deck": deal.stock, "pyramid": deal.rows}, indent=1), "from its top"),
    "json of a deck": (lambda deal: json.dumps({"id": 7, "deck": deal.cards}), "from the peak"),
}


@each_pyramid
@pytest.mark.parametrize(("form", "note"), FORMS.values(), ids=FORMS)
def test_a_deal_is_read_and_one_line_says_what_was_assumed(rules, form, note):
    deal = Deal(rules)
    position, errors = said(rules, form(deal))
    assert (position, note in errors, errors.count("\n")) == (deal.text, True, 1)


@each_pyramid
@pytest.mark.parametrize("form", [form for form, _ in FORMS.values()], ids=FORMS)
def test_a_card_that_is_left_out_of_any_form_is_named(rules, form):
    deal = Deal(rules)
    card = next(card for card in deal.stock if card[0] == "3")
    deal.stock.remove(card)
    deal.cards.remove(card)
    assert card in refusal(f"deal {rules.name} --position -", stdin=form(deal))


@each_pyramid
@pytest.mark.parametrize("ten", ["0", "T", "10"])
@pytest.mark.parametrize("form", [lambda deal: deal.text, lambda deal: lines(deal.cards)])
def test_each_card_may_be_one_sign(rules, ten, form):
    for seed in range(30):
        deal = Deal(rules, seed)
        signs = re.sub(r"[CSHD]\b ?", "", form(deal)).replace("10", ten)
        assert re.sub(r"[CSHD]\b", "", said(rules, signs)[0]) == re.sub(r"[CSHD]\b", "", deal.text)


def diagonals(rows):
    return [[row[column] for row in rows[column:]] for column in range(len(rows))]


REFUSED = {
    "base first": (lambda deal: lines(*deal.rows[::-1], deal.stock), "from the peak down"),
    "diagonals": (lambda deal: lines(*diagonals(deal.rows), ["stock:", *deal.stock]), "from the peak down"),
    "a bare stock above": (lambda deal: lines(deal.stock, *deal.rows), "which cards are the stock"),
    "a bare stock before": (lambda deal: lines(deal.stock, deal.table), "which cards are the stock"),
    "a title on the order": (lambda deal: "Stock first\n" + lines(deal.cards), "'Stock first'"),
    "two deals": (lambda deal: lines(deal.cards, deal.cards), "several deals"),
    "two labelled deals": (lambda deal: f"{deal.text}\n\n{deal.text}", "several deals"),
    "two deals in json": (lambda deal: json.dumps([{"deck": deal.cards}] * 2), "several deals"),
    "a card twice": (lambda deal: lines([*deal.cards, "7H"]), "Too many: 7H"),
    "only the top card": (lambda deal: lines(*deal.rows, ["Draw:", deal.stock[0]]), "write 'stock:'"),
    "a side panel": (lambda deal: lines(*deal.rows).replace("\n", "   Cards in stock: 23\n", 1), "'stock:'"),
}


@each_pyramid
@pytest.mark.parametrize(("form", "cause"), REFUSED.values(), ids=REFUSED)
def test_another_order_or_a_hidden_pile_is_refused_with_the_cause(rules, form, cause):
    with pytest.raises(pz.ParseError, match=cause):
        rules.setup(form(Deal(rules)))


def test_no_limit_is_not_no_redeals():
    with pytest.raises(pz.ParseError, match="not 'no limit'"):
        pz.Pyramid().setup(Deal(pz.Pyramid()).text.replace("redeals: 2", "Redeals left: no limit"))


@pytest.mark.parametrize(
    ("title", "rules", "is_read"),
    [
        ("Fixed suits", pz.Montana(), False),
        ("Fixed suits", pz.Montana(fixed_suits=True), True),
        ("No fixed suits", pz.Montana(), True),
        ("addiction --locked", pz.Addiction(), False),
        ("locked: no", pz.Addiction(locked=True), False),
        ("pyramid --clear deck", pz.Pyramid(), False),
        ("Washington DC", pz.Pyramid(), True),
    ],
)
def test_a_title_must_agree_with_the_rules(title, rules, is_read):
    text = rules.deal(1).position()
    if is_read:
        assert rules.setup(f"{title}\n{text}").position() == text
    else:
        with pytest.raises(pz.ParseError, match="but the rules have"):
            rules.setup(f"{title}\n{text}")


def test_our_own_board_of_trumps_row_is_a_position():
    game = played(pz.TrumpsRow().deal(1), 80)
    assert said(game.rules, str(game))[0] == game.position()


def test_skipped_lines_and_filled_in_redeals_are_told_and_stay_text():
    rows = lines(*cells(pz.Montana().deal(1).position()))
    assert said(pz.Montana(), f"Flips\a left: 1\n{rows}")[1] == (
        "Note: standard input: skipped 'Flips\\x07 left: 1'; "
        "the redeals left are not given, so there are 2.\n"
    )


@pytest.mark.parametrize("rules", [pz.Pyramid(), pz.Montana()], ids=repr)
def test_slashes_may_stand_between_the_rows(rules):
    position = rules.deal(3).position()
    assert rules.setup(position.replace("\n", " / "), 3).position() == position
