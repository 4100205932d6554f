"""The stock styles, from their files in `resources/styles`, and the GM's adjusted ones."""

import tomllib
from functools import cache, lru_cache

from pydantic import TypeAdapter

from hexdesk.base.bundled import RESOURCES
from hexdesk.render.style.adjusting import adjusted
from hexdesk.render.style.map_style import MapStyle
from hexdesk.world.styles import AdjustedStyle, Style

_READER = TypeAdapter(MapStyle)


def map_style(style: Style) -> MapStyle:
    """The style for a value of `MapSettings.style`."""
    return _stock(style) if isinstance(style, str) else _adjusted(style)


@lru_cache(maxsize=16)  # a form makes one for every colour that is tried
def _adjusted(style: AdjustedStyle) -> MapStyle:
    return adjusted(_stock(style.base), style)


@cache
def _stock(name: str) -> MapStyle:
    source = (RESOURCES / "styles" / f"{name}.toml").read_text(encoding="utf-8")
    return _READER.validate_python(tomllib.loads(source))


ATLAS = map_style("atlas")
