"""Random tables, and their assignment to places."""

from typing import Literal

from pydantic import Field

from hexdesk.base.model import Model

# Hexy rolls on `day` and `night`; Brighter Worlds on the other four.
Role = Literal["day", "night", "locals", "wildlife", "normality", "weirdness"]


class Row(Model):
    low: int
    high: int
    text: str = Field(description="Dice that count something are rolled, as is a [Table name]")


class RandomTable(Model):
    name: str
    dice: str = "d6"
    rows: tuple[Row, ...] = ()
    own_nothing: bool = Field(False, description="Has 'nothing' rows, so it needs no check")


class Stocking(Model):
    """The tables of one hex, region or terrain, or of the whole map."""

    tables: dict[Role, str] = Field(default_factory=dict)
    chance: int | None = Field(None, ge=0, le=100, description="Highest check that hits")

    def __hash__(self) -> int:
        return hash((tuple(sorted(self.tables.items())), self.chance))
