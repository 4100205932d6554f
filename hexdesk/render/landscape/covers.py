"""What covers the ground of each terrain, in each season."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, NamedTuple

import numpy as np
from pydantic import TypeAdapter

from hexdesk.base.bundled import RESOURCES
from hexdesk.render.landscape.shading import Floats, brightness, mix, qt_colour, rgb
from hexdesk.rules.ambience import Ambience
from hexdesk.world.catalogue import stock_terrains
from hexdesk.world.things import Terrain

_SNOW = ("#aebfdc", "#c4d2ea", "#d2def4")  # the sun is warm and strong, and makes them white
_SEASON_TINTS = {
    "summer": ("#c2bc52", 0.1),
    "autumn": ("#c0934a", 0.36),
    "winter": ("#999478", 0.5),
}
_AUTUMN_LEAVES = ("#d8902c", "#c2542a", "#c9ae3a")
_PLAIN_GROUND = "#b8b08c"


class Growth(NamedTuple):
    """One kind of plant or stone."""

    shape: str  # a key of `plants.SHAPES`
    share: float  # of the places where something could stand
    height: float  # in map units; underfoot, as a multiple of a tuft of grass
    colour: str
    snowy: bool = False


@dataclass(frozen=True)
class GroundCover:
    """One table of `resources/landscape.toml`."""

    ground: tuple[str, str, str] = ("#d6bf8c", "#e8d6a4", "#f5e9c4")  # from dark to light
    stands: tuple[Growth, ...] = ()  # seen from afar
    under: tuple[Growth, ...] = ()  # seen only at the party's feet
    rock: str = "#968c84"
    water: str = "#3a7f9c"
    relief: Literal["", "mesa", "crater"] = ""  # else a hill or a peak, by the terrain's height
    snowline: float = 1.45  # in map units
    swell: float = 0.35  # how much level ground rolls
    dunes: float = 0
    pools: float = 0
    waves: float = 1
    fields: bool = False
    sea: bool = False  # it runs to the horizon, where land and lakes end in mist
    evergreen: bool = False  # it keeps its colours all year


@cache
def _covers() -> dict[str, GroundCover]:
    source = (RESOURCES / "landscape.toml").read_text(encoding="utf-8")
    return TypeAdapter(dict[str, GroundCover]).validate_python(tomllib.loads(source))


def cover_of(terrain: Terrain, ambience: Ambience) -> GroundCover:
    cover = _in_own_colour(terrain)
    if not cover.evergreen:
        cover = _in_season(cover, ambience.season)
    if ambience.weather.frost or not cover.snowline:
        cover = _under_snow(cover)
    return cover


def _name(colour: Floats) -> str:
    return qt_colour(colour).name()


def _in_own_colour(terrain: Terrain) -> GroundCover:
    """The GM's own terrain has the plants of its look, shifted as its colour is."""
    stock, own = stock_terrains().get(terrain.look), rgb(terrain.colour)
    if stock is None or stock.water != terrain.water:
        deep = mix(brightness(own), own, 1.3)
        ground = _name(deep * 0.74), _name(deep * 0.86), _name(deep * 0.97)
        cover = _recoloured(_covers()["other"], own / rgb(_PLAIN_GROUND) * 0.85)
        return replace(cover, ground=ground, water=_name(deep * 0.7), evergreen=True)
    cover = _covers()[terrain.look]
    if terrain.colour == stock.colour:
        return cover
    return _recoloured(cover, np.clip(own / rgb(stock.colour), 0.2, 1.6) ** 1.4)


def _recoloured(cover: GroundCover, factor: Floats) -> GroundCover:
    dark, middle, light, rock, water = (
        _name(rgb(at) * factor) for at in (*cover.ground, cover.rock, cover.water)
    )
    stands, under = (
        tuple(at._replace(colour=_name(rgb(at.colour) * factor)) for at in growths)
        for growths in (cover.stands, cover.under)
    )
    ground = dark, middle, light
    return replace(cover, ground=ground, rock=rock, water=water, stands=stands, under=under)


def _in_season(cover: GroundCover, season: str) -> GroundCover:
    if season not in _SEASON_TINTS:
        return cover
    tint, share = _SEASON_TINTS[season]

    def turned(colour: str) -> str:
        tone = rgb(tint) * brightness(rgb(colour)) / brightness(rgb(tint))
        return _name(mix(rgb(colour), tone, share))

    def grown(growth: Growth) -> list[Growth]:
        if growth.shape == "oak" and season == "autumn":
            colours = (*_AUTUMN_LEAVES, turned(growth.colour))
            return [growth._replace(share=growth.share / 4, colour=at) for at in colours]
        if growth.shape in ("oak", "willow") and season == "winter":
            return [growth._replace(shape="bare", colour="#5c4c40")]
        if growth.shape in ("flower", "wheat", "stook") and season == "winter":
            return []
        if growth.shape in ("fir", "rock", "flower", "mushroom"):
            return [growth]
        return [growth._replace(colour=turned(growth.colour))]

    dark, middle, light = map(turned, cover.ground)
    stands, under = (
        tuple(new for old in growths for new in grown(old))
        for growths in (cover.stands, cover.under)
    )
    return replace(cover, ground=(dark, middle, light), stands=stands, under=under)


def _under_snow(cover: GroundCover) -> GroundCover:
    lying = bool(cover.snowline)
    dark, middle, light = (
        _name(mix(rgb(own), rgb(snow), share * lying))
        for own, snow, share in zip(cover.ground, _SNOW, (0.75, 0.92, 1), strict=True)
    )
    under = (
        at._replace(share=at.share * (0.25 if lying else 1), snowy=True)
        for at in cover.under
        if at.shape != "flower"
    )
    stands = tuple(at._replace(snowy=True) for at in cover.stands)
    ground = dark, middle, light
    return replace(cover, ground=ground, stands=stands, under=tuple(under), snowline=0.2)
