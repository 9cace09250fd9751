"""The start screen's requests and their replies. As in `protocol.py`, `kind` names the class."""

from typing import TypeAlias

from msgspec import Struct

from pazienza._views.timeline import PageData


class ChosenRules(Struct, frozen=True, forbid_unknown_fields=True):
    game: str
    options: dict[str, bool | int | str] = {}


class _Request(Struct, frozen=True, tag_field="kind", forbid_unknown_fields=True):
    pass


class GetRules(_Request, frozen=True):
    """It is answered with a `RulesReply`."""

    rules: ChosenRules


class DealPuzzle(_Request, frozen=True):
    rules: ChosenRules
    level: str
    daily: bool = False


class DealSeed(_Request, frozen=True):
    rules: ChosenRules
    seed: str


class EnterTable(_Request, frozen=True):
    rules: ChosenRules


class OpenSaved(_Request, frozen=True):
    name: str  # As the list of saved games gives it.


class OpenUpload(_Request, frozen=True):
    rules: ChosenRules  # For a position, which does not say what game it is of.
    name: str
    content: bytes  # In Base64.


class Stop(_Request, frozen=True):
    """Ends the search for a deal, whose request is then refused as stale."""


Start: TypeAlias = DealPuzzle | DealSeed | EnterTable | OpenSaved | OpenUpload
Request: TypeAlias = GetRules | Start | Stop


class RulesReply(PageData, frozen=True, tag_field="kind"):
    paragraphs: list[str]


class Done(PageData, frozen=True, tag_field="kind"):
    pass


Reply: TypeAlias = RulesReply | Done
