"""A part of a draft, with what its model says of each field."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from hexdesk.rules.defined.parts import Effect
from hexdesk.rules.defined.vocabulary import FieldPath
from hexdesk.ui.games.draft import Draft

EFFECT_MODELS = {
    do: model for model in get_args(Effect) for do in get_args(model.model_fields["do"].annotation)
}


def fresh(model: type[BaseModel], **values: Any) -> dict[str, Any]:
    """A new part, as usual but for these."""
    return {field: _usual(model, field) for field in model.model_fields} | values


@cache
def _usual(model: type[BaseModel], field: str) -> Any:
    info = model.model_fields[field]
    usual = "" if info.is_required() else info.get_default(call_default_factory=True)
    return to_jsonable_python(usual)


def _types(annotation: Any) -> Iterator[Any]:
    """Itself and all within it."""
    yield annotation
    if get_origin(annotation) is not Literal:
        for inner in get_args(annotation):
            yield from _types(inner)


@cache
def _held(model: type[BaseModel], field: str) -> tuple[Any, ...]:
    return tuple(_types(model.model_fields[field].annotation))


@dataclass(frozen=True)
class DraftPart:
    """It reads the draft as that is now."""

    draft: Draft
    model: type[BaseModel]
    path: FieldPath = ()

    def __getitem__(self, field: str) -> Any:
        return self.draft.now.at((*self.path, field))

    def part(self, field: str) -> "DraftPart":
        return DraftPart(self.draft, self.models(field)[0], (*self.path, field))

    def items(self, field: str) -> list["DraftPart"]:
        usual = self.models(field)[0]
        return [
            DraftPart(self.draft, EFFECT_MODELS.get(item.get("do"), usual), (*self.path, field, at))
            for at, item in enumerate(self[field])
        ]

    def models(self, field: str) -> list[type[BaseModel]]:
        held = _held(self.model, field)
        return [
            at
            for at in held
            if not get_origin(at) and isinstance(at, type) and issubclass(at, BaseModel)
        ]

    def usual(self, field: str) -> Any:
        return _usual(self.model, field)

    def title(self, field: str) -> str:
        return self.model.model_fields[field].title or field.replace("_", " ")

    def hint(self, field: str) -> str:
        return self.model.model_fields[field].description or ""

    def choices(self, field: str) -> tuple[Any, ...]:
        """None for a field that is typed."""
        held = _held(self.model, field)
        literals = (get_args(at) for at in held if get_origin(at) is Literal)
        return (False, True) if bool in held else next(literals, ())

    def numeric(self, field: str) -> bool:
        return any(at is int or at is float for at in _held(self.model, field))

    def bound(self, field: str, which: str, otherwise: int) -> int:
        """A list's `min_length` or `max_length`."""
        limits = self.model.model_fields[field].metadata
        return next((getattr(at, which) for at in limits if hasattr(at, which)), otherwise)

    def set(self, **values: Any) -> None:
        self.draft.change({(*self.path, field): value for field, value in values.items()})

    def add(self, field: str, item: Any) -> FieldPath:
        self.set(**{field: [*self[field], item]})
        return (*self.path, field, len(self[field]) - 1)
