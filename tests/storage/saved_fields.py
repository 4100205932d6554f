"""The fields that a .hexdesk file can have, and those that one does have."""

import json
import zipfile
from pathlib import PurePosixPath
from typing import get_args, get_type_hints

from pydantic import BaseModel
from pydantic_core import to_json

from hexdesk.rules.defined.game import DefinedJourney
from hexdesk.rules.engine import GAMES
from hexdesk.rules.journal import Entry
from hexdesk.storage.format import schema

_MEMBERS = {
    schema.CAMPAIGN: schema.ContentsFile,
    schema.WORLD: schema.WorldFile,
    schema.KNOWLEDGE: schema.KnowledgeFile,
    schema.JOURNAL: Entry,
}
_JOURNEYS = {name: game.journey_model for name, game in GAMES.items()}


def defaults():
    """By `Model.field`, as JSON: what a file means by leaving a field out."""
    kinds, found = [*_MEMBERS.values(), *_JOURNEYS.values(), DefinedJourney], {}
    for kind in kinds:
        inner = get_args(kind)
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            kind.model_rebuild()
            saved = {name: field for name, field in kind.model_fields.items() if not field.exclude}
            inner = [field.annotation for field in saved.values()]
            for name, field in saved.items():
                default = field.get_default(call_default_factory=True)
                text = "required" if field.is_required() else to_json(default).decode()
                found[_title(kind, name)] = text
        elif hasattr(kind, "_fields"):
            inner = get_type_hints(kind).values()
        kinds += (at for at in inner if at not in kinds)
    return found


def members(file, within=""):
    """Every member's name and bytes, with those of the parts in place of the parts."""
    with zipfile.ZipFile(file) as archive:
        for name in archive.namelist():
            if name.endswith(".zip"):
                yield from members(archive.open(name), f"{name}/")
            else:
                yield within + name, archive.read(name)


def used(file):
    values, found = [], set()
    for name, data in members(file):
        if kind := _MEMBERS.get(PurePosixPath(name).name):
            values += map(kind.model_validate_json, data.splitlines() if kind is Entry else [data])
    for value in values:
        if isinstance(value, schema.ProgressFile) and value.journey:
            kind = _JOURNEYS.get(value.journey["game"], DefinedJourney)
            values.append(kind.model_validate_json(json.dumps(value.journey)))
        if isinstance(value, BaseModel):
            found.update(_title(type(value), name) for name in value.model_fields_set)
            values += (getattr(value, name) for name in value.model_fields_set)
        elif isinstance(value, dict | list | tuple):
            values += value.values() if isinstance(value, dict) else value
    return found


def _title(kind, name):
    """An inherited field goes by the model that declares it."""
    owner = next(at for at in kind.__mro__ if name in vars(at).get("__annotations__", ()))
    return f"{owner.__name__}.{name}"
