"""A stock style with the GM's adjustments made to it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from hexdesk.render.graphics.colours import blended
from hexdesk.render.style.map_style import DistantStyle, Fonts, GroundStyle, MapStyle, Wash
from hexdesk.world.styles import AdjustedStyle

_LAND_SHARE, _WATER_SHARE = 0.35, 0.7  # of a chosen colour, against each terrain's own


def adjusted(stock: MapStyle, own: AdjustedStyle) -> MapStyle:
    style = _on_other_paper(stock, own.paper or stock.paper, own.ink or stock.ink)
    ground, coast, ways, text = style.ground, style.coast, style.ways, style.text
    ground = ground._replace(**_washes(ground, own))
    if ground.distant:
        ground = ground._replace(distant=ground.distant._replace(**_washes(ground.distant, own)))
    if own.water:
        pale, dark = blended(own.water, style.halo, 0.35), blended(own.water, style.ink, 0.45)
        shelf, shallows = (band._replace(colour=pale) for band in (coast.shelf, coast.shallows))
        coast = coast._replace(shelf=shelf, shallows=shallows)
        ways = ways._replace(stream=dark, river=own.water, bank=dark)
        text = text._replace(water=blended(own.water, style.ink, 0.7))
    if own.roads:
        dark = blended(own.roads, style.ink, 0.55)
        bed = ways.trail_bed or ways.road
        ways = ways._replace(road=own.roads, road_edge=dark, trail=dark, trail_bed=bed)
    fonts = (own.place_font, own.region_font, own.water_font)
    text = text._replace(
        fonts=Fonts(*(new or old for new, old in zip(fonts, text.fonts, strict=True))),
        numbers=text.numbers._replace(colour=own.numbers or text.numbers.colour),
        number_size=own.number_size,
        numbers_below=own.numbers_below,
    )
    grid, known = style.grid._replace(colour=own.grid, weight=own.grid_weight), style.knowledge
    if own.grid_opacity is not None:
        grid = grid._replace(gm=own.grid_opacity, players=own.grid_opacity)
    if own.fog:
        known = known._replace(fog=own.fog, fog_rim=known.fog_rim._replace(colour=own.fog))
    ways = ways._replace(border=own.borders or ways.border)
    return replace(
        style, ground=ground, coast=coast, ways=ways, text=text, grid=grid, knowledge=known
    )


def _on_other_paper(stock: MapStyle, paper: str, ink: str) -> MapStyle:
    """Whatever was the colour of the paper or of the ink follows it."""
    swaps = {stock.ink: ink, stock.text.region: ink} if ink != stock.ink else {}
    if paper != stock.paper:
        swaps |= {stock.desk: blended(paper, ink, 0.12), stock.halo: paper, stock.paper: paper}
        washes = stock.ground.land, stock.ground.water  # a thin one is mostly paper
        swaps |= {wash.tone: paper for wash in washes if wash.share > 0.5}
    return replace(stock, **{name: _swapped(part, swaps) for name, part in vars(stock).items()})


def _swapped(part: Any, swaps: Mapping[str, str]) -> Any:
    if isinstance(part, tuple):
        parts = [_swapped(one, swaps) for one in part]
        return getattr(part, "_make", tuple)(parts)
    return swaps.get(part, part) if isinstance(part, str) else part


def _washes(ground: GroundStyle | DistantStyle, own: AdjustedStyle) -> dict[str, Any]:
    def tinted(wash: Wash, tone: str | None, share: float) -> Wash:
        wash = wash._replace(saturation=wash.saturation * own.saturation)
        return wash._replace(tone=tone, share=max(wash.share, share)) if tone else wash

    return {
        "land": tinted(ground.land, own.land, _LAND_SHARE),
        "water": tinted(ground.water, own.water, _WATER_SHARE),
    }
