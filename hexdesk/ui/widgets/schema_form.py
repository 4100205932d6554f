"""Forms that build themselves from a pydantic model's JSON schema."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from hexdesk.ui.widgets.basics import form, heading, label, row, tip
from hexdesk.ui.widgets.fields import Check, Choice, Field, Line, Number

Schema = Mapping[str, Any]
Place = tuple[str | int, ...]


class _CommaList(Line):
    def get(self) -> list[str]:
        return [part.strip() for part in self.text().split(",") if part.strip()]

    def put(self, value: Any) -> None:
        super().put(", ".join(map(str, value)))


def field_for(schema: Schema) -> Field:
    field: Field = Line()
    if "enum" in schema:
        field = Choice({option: option for option in schema["enum"]})
    elif schema["type"] == "boolean":
        field = Check()
    elif schema["type"] == "array":
        field = _CommaList("Separated by commas")
    elif schema["type"] != "string":
        whole = schema["type"] == "integer"
        field = Number(schema["minimum"], schema["maximum"], whole=whole, step=1 if whole else 0.5)
    field.setToolTip(tip(schema.get("description", "")))
    field.setAccessibleName(schema.get("title", ""))
    return field


class SchemaForm(QWidget):
    """Edits a JSON value of a fixed shape, which it takes from the first value given."""

    edited = Signal()

    def __init__(self, schema: Schema, definitions: Schema, value: Any) -> None:
        super().__init__()
        self._definitions = definitions
        self._value = value
        self.fields: dict[Place, Field] = {}
        self._form = form()
        self._form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        self.setLayout(self._form)
        self._add("", self._resolved(schema), value, ())
        self.put(value)

    def put(self, value: Any) -> None:
        for place, field in self.fields.items():
            field.put(_reach(value, place))

    def get(self) -> Any:
        return self._collected(self._value, ())

    def _collected(self, shape: Any, place: Place) -> Any:
        if place in self.fields:
            return self.fields[place].get()
        if isinstance(shape, dict):
            return {key: self._collected(part, (*place, key)) for key, part in shape.items()}
        if isinstance(shape, list):
            return [self._collected(part, (*place, at)) for at, part in enumerate(shape)]
        return shape

    def _resolved(self, schema: Schema) -> Schema:
        if "$ref" not in schema:
            return schema
        return {**self._definitions[schema["$ref"].rpartition("/")[2]], **schema}

    def _add(self, title: str, schema: Schema, value: Any, place: Place) -> None:
        if "properties" in schema:
            for key, part in value.items():
                inner = self._resolved(schema["properties"][key])
                self._add(inner["title"], inner, part, (*place, key))
        elif isinstance(value, dict):
            for key, part in value.items():
                if isinstance(part, dict):
                    self._form.addRow(heading(key))
                inner = self._resolved(schema["additionalProperties"])
                self._add(f"{title} {key}", inner, part, (*place, key))
        elif isinstance(value, list) and (
            schema.get("maxItems") == schema.get("minItems") or "$ref" in schema["items"]
        ):
            item = self._resolved(schema.get("items") or schema["prefixItems"][0])
            for at, part in enumerate(value):
                numbered = f"{title} {at + schema.get('first', 1)}"
                if isinstance(part, dict):
                    self._add_inline(numbered, item, (*place, at))
                else:
                    self._add(numbered, item, part, (*place, at))
        else:
            self._form.addRow(label(title), self._field(schema, place))

    def _add_inline(self, title: str, schema: Schema, place: Place) -> None:
        line = row()
        for key, inner in schema["properties"].items():
            field = self._field(inner, (*place, key))
            if isinstance(field, Check):
                field.setText(inner["title"])
            elif isinstance(field, Number):
                line.addWidget(label(inner["title"], "muted"))
            line.addWidget(field)
        self._form.addRow(label(title), line)

    def _field(self, schema: Schema, place: Place) -> Field:
        self.fields[place] = field_for(schema)
        self.fields[place].edited.connect(self.edited)
        return self.fields[place]


def _reach(value: Any, place: Place) -> Any:
    for key in place:
        value = value[key]
    return value
