"""Checking the objects of another program's JSON, so that readers can trust their types."""

from typing import Annotated, Any, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    FailFast,
    ValidationError,
    model_validator,
)
from pydantic.alias_generators import to_camel

from hexdesk.base.errors import Refusal, first_complaint


def _savable(value: Any) -> Any:
    """JSON can spell half of a surrogate pair, which no file of ours could hold."""
    return value.encode(errors="replace").decode().strip() if isinstance(value, str) else value


Text = Annotated[str, BeforeValidator(_savable)]


Part = TypeVar("Part")
# Listing the faults of a million parts would take minutes.
Many = Annotated[list[Part], FailFast()]


class Record(BaseModel):
    """Keys may be in camel case. Unknown ones are ignored, and null means the default."""

    model_config = ConfigDict(
        frozen=True,
        defer_build=True,
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        alias_generator=to_camel,
        populate_by_name=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: part for key, part in value.items() if part is not None}
        return value


R = TypeVar("R", bound=Record)


def checked(record: type[R], value: Any, kind: str) -> R:
    try:
        return record.model_validate(value)
    except ValidationError as error:
        complaint = first_complaint(error).partition(" or instance of")[0]
        raise Refusal(f"this {kind} is damaged ({_savable(complaint)[:200]})") from error
