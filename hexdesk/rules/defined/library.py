"""The defined games that come with hexdesk, and those that a campaign holds."""

from functools import cache
from typing import Any

from hexdesk.base.bundled import RESOURCES
from hexdesk.rules.defined.game import DefinedGame
from hexdesk.rules.defined.mistakes import checked
from hexdesk.rules.defined.model import Definition
from hexdesk.rules.defined.text import parse_text

_latest: dict[str, tuple[Any, DefinedGame]] = {}  # by id, with the data that each was made from


@cache
def shipped_game(name: str) -> DefinedGame:
    text = (RESOURCES / "games" / f"{name}.yaml").read_text(encoding="utf-8")
    return DefinedGame(Definition.model_validate(parse_text(text)))  # the tests look for mistakes


def stored_game(name: str, data: Any) -> DefinedGame:
    if name not in _latest or (_latest[name][0] is not data and _latest[name][0] != data):
        _latest[name] = data, DefinedGame(checked(data))
    return _latest[name][1]
