"""A part of a draft, with what its model says of each field."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple, get_args, get_origin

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
    return {field: field_facts(model, field).usual for field in model.model_fields} | values


def _types(annotation: Any) -> Iterator[Any]:
    """Itself and all within it."""
    yield annotation
    if get_origin(annotation) is not Literal:
        for inner in get_args(annotation):
            yield from _types(inner)


class FieldFacts(NamedTuple):
    """What a model says of one of its fields."""

    title: str
    usual: Any
    choices: tuple[Any, ...]  # none if it is typed
    numeric: bool
    models: list[type[BaseModel]]  # of the parts that it may hold
    fewest: int  # items of a list
    most: int  # or 0


@cache
def field_facts(model: type[BaseModel], field: str) -> FieldFacts:
    info = model.model_fields[field]
    held = list(_types(info.annotation))
    literals = (get_args(at) for at in held if get_origin(at) is Literal)
    classes = [at for at in held if not get_origin(at) and isinstance(at, type)]
    usual = "" if info.is_required() else info.get_default(call_default_factory=True)
    return FieldFacts(
        title=info.title or field.replace("_", " "),
        usual=to_jsonable_python(usual),
        choices=(False, True) if bool in classes else next(literals, ()),
        numeric=int in classes or float in classes,
        models=[at for at in classes if issubclass(at, BaseModel)],
        fewest=max((getattr(at, "min_length", None) or 0 for at in info.metadata), default=0),
        most=max((getattr(at, "max_length", None) or 0 for at in info.metadata), default=0),
    )


@dataclass(frozen=True)
class DraftPart:
    """It reads the draft as that is now."""

    draft: Draft
    model: type[BaseModel]
    path: FieldPath = ()

    def __getitem__(self, field: str) -> Any:
        return self.draft.now.at((*self.path, field))

    def part(self, field: str) -> "DraftPart":
        return DraftPart(self.draft, self.facts(field).models[0], (*self.path, field))

    def items(self, field: str) -> list["DraftPart"]:
        usual = self.facts(field).models[0]
        return [
            DraftPart(self.draft, EFFECT_MODELS.get(item.get("do"), usual), (*self.path, field, at))
            for at, item in enumerate(self[field])
        ]

    def facts(self, field: str) -> FieldFacts:
        return field_facts(self.model, field)

    def set(self, **values: Any) -> None:
        self.draft.change({(*self.path, field): value for field, value in values.items()})

    def add(self, field: str, item: Any) -> FieldPath:
        self.set(**{field: [*self[field], item]})
        return (*self.path, field, len(self[field]) - 1)
