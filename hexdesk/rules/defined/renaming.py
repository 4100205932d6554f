"""New names for a definition's parts, carried through all that refers to them."""

from collections.abc import Mapping
from typing import Any, Literal

from hexdesk.rules.defined.parts import AMOUNTS

# Stocks, tracks and other numbers share one set of names, as do the words of steps.
NameKind = Literal["number", "word", "class", "period", "weather", "table", "check"]
Renames = Mapping[tuple[NameKind, str], str]  # by the old name, folded

_BY_FIELD: dict[str, NameKind] = {
    **dict.fromkeys((*AMOUNTS, "what", "the"), "number"),
    **dict.fromkeys(("action", "fastest", "usual_pace"), "word"),
}
_BY_EFFECT: dict[tuple[str, str], NameKind] = {
    ("weather", "to"): "weather",
    ("roll", "table"): "table",
}
_BY_SUBJECT: dict[str, NameKind] = {
    **dict.fromkeys(("pace", "step", "today", "watch"), "word"),
    "terrain": "class",
    "period": "period",
    "weather": "weather",
    "lack": "number",
}


def new_name(renames: Renames, kind: NameKind, name: str) -> str:
    return renames.get((kind, name.strip().casefold()), name)


def with_new_names(data: Any, renames: Renames, kind: NameKind | None = None) -> Any:
    """Any part of a definition, as plain data. Only references change, and not what they name."""
    if isinstance(data, dict):
        return {key: with_new_names(at, renames, _named_in(data, key)) for key, at in data.items()}
    if isinstance(data, list):
        return [with_new_names(item, renames, kind) for item in data]
    return new_name(renames, kind, data) if kind and isinstance(data, str) else data


def _named_in(part: dict[str, Any], field: str) -> NameKind | None:
    if field in ("one_of", "none_of"):
        return _BY_SUBJECT.get(str(part.get("the")).casefold())
    return _BY_FIELD.get(field) or _BY_EFFECT.get((part.get("do", ""), field))
