"""What the GM asks the generator for."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from hexdesk.base.model import Model

MAX_SEED = 999_999_999

Slider = Annotated[float, Field(ge=0, le=1)]


class LandShape(StrEnum):
    """How land and sea are laid out."""

    CONTINENTS = "continents"
    ISLANDS = "islands"
    INLAND = "inland"


class Recipe(Model):
    """The generator's settings. With a grid, they decide the whole map."""

    seed: int = Field(1, title="Seed", description="The same seed gives the same map")
    shape: LandShape = Field(LandShape.CONTINENTS, title="Shape")
    land: Slider = Field(0.5, title="Land", description="From mostly water to mostly land")
    mountains: Slider = Field(0.5, title="Mountains", description="From flat to rugged")
    warmth: Slider = Field(0.5, title="Warmth", description="From ice to the tropics")
    wetness: Slider = Field(0.5, title="Wetness", description="From desert to forest and swamp")
    settlement: Slider = Field(0.5, title="Settlement", description="From empty to well peopled")
    sites: Slider = Field(0.5, title="Adventure sites", description="From none to many")


SLIDERS = tuple(name for name, field in Recipe.model_fields.items() if field.annotation is float)
