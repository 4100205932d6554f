"""Drawings that the GM places anywhere on a map. They are only looked at: no rule reads them."""

from typing import Literal

from pydantic import Field

from hexdesk.base.limits import MAX_NAME, MAX_STAMP_SIZE, MIN_STAMP_SIZE
from hexdesk.grid.hexes import Hex
from hexdesk.world.groups import Grouped
from hexdesk.world.things import Nudge, PictureKey


class Stamp(Grouped):
    hex: Hex = Field(description="The anchor: players see the stamp once they know this hex")
    offset: tuple[Nudge, Nudge] = Field((0, 0), description="Of its middle, from that centre")
    art: str = Field("", max_length=MAX_NAME, description="A family of hexdesk's drawings")
    variant: int = Field(0, ge=0, le=999, description="Picks one drawing of the family")
    picture: PictureKey | None = Field(None, description="The GM's own, in place of `art`")
    size: float = Field(
        1, ge=MIN_STAMP_SIZE, le=MAX_STAMP_SIZE, description="Of its longer side, in hexes"
    )
    angle: float = Field(0, ge=-180, le=180, description="Degrees clockwise")
    flipped: bool = Field(False, description="Left for right, before it is turned")
    depth: Literal[-1, 0, 1] = Field(0, description="Behind other stamps, or in front of them")
