"""The base of every saved value."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """Immutable, so the undo history can share values with the open campaign."""

    # Building validators on first use keeps them out of the launch time.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)

    def but(self, **changes: Any) -> Self:
        """A validated copy with some fields changed."""
        return type(self)(**{**self.__dict__, **changes})

    def sort_key(self) -> str:
        """Orders values by all that they hold. Unlike `repr`, it is the same for 1 and 1.0."""
        return self.model_dump_json()
