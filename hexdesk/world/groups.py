"""Groups of stamps, labels and paths, which the GM knows as named layers.

A group that is kept from the players makes each of its members `gm_only`, so nothing that
guards a secret needs to know about groups.
"""

from typing import Self

from pydantic import Field

from hexdesk.base.limits import MAX_NAME
from hexdesk.base.model import Model


class Group(Model):
    name: str = Field(max_length=MAX_NAME)
    hidden: bool = Field(False, description="From the GM's view and the GM's exports")
    locked: bool = False
    gm_only: bool = False


class Grouped(Model):
    """A thing that can lie in a group."""

    gm_only: bool = False
    group: int = Field(0, ge=0, lt=1 << 31, description="A key of `World.groups`, or 0")
    secret_by_group: bool = Field(False, description="It is GM-only just because its group is")

    def ungrouped(self) -> Self:
        """For the players, or for another map. It stays as secret as it is."""
        return self.but(group=0, secret_by_group=False) if self.group else self
