"""The colour of each pixel of ground: its cover, rock, snow, fields and ways, in light and haze."""

import math

import numpy as np
from PySide6.QtGui import QImage

from hexdesk.render.landscape import noise
from hexdesk.render.landscape.lighting import Lighting
from hexdesk.render.landscape.rays import Rays
from hexdesk.render.landscape.relief import PolarGround, haziness
from hexdesk.render.landscape.shading import (
    F,
    Floats,
    ease,
    gathered,
    mix,
    overlay,
    picture_of,
    rgb,
    scatter,
    stepped,
)
from hexdesk.render.landscape.water import draw_water
from hexdesk.render.landscape.ways import CANYON_SHIFT, RIVER_SHIFT, ROAD_SHIFT, GroundWays
from hexdesk.render.style.map_style import MapStyle

_TONES = 64  # of each terrain's ground
_CROPS = ("#e3c463", "#d8b455", "#a4bd58", "#86a94c", "#c4c56a", "#b08858", "#ecd588", "#97b556")
_SHEET_ROWS = 1.5  # to a pixel of level ground, since a slope stretches them


class GroundSurface:
    def __init__(
        self, ground: PolarGround, ways: GroundWays, lighting: Lighting, style: MapStyle
    ) -> None:
        self._ground, self._ways, self._lighting, self._style = ground, ways, lighting, style
        self._view = ground.land.projection
        self._covers = covers = ground.land.covers
        tones = np.linspace(0, 1, _TONES)
        tones = mix(tones, stepped(tones, 4, 0.1), 0.7)
        ramps = [np.array([self._paint(colour) for colour in cover.ground]).T for cover in covers]
        self._ramps = np.concatenate(
            [[np.interp(tones, (0, 0.5, 1), part) for part in ramp] for ramp in ramps], 1, dtype=F
        )
        self._rocks = np.array([self._paint(cover.rock) for cover in covers]).T
        self._pools = np.array([cover.pools for cover in covers], F)
        self._snowlines = np.array([cover.snowline for cover in covers], F)
        self._haze = haziness(ground.land, lighting, ground.distances)
        self._dunes = np.array([cover.dunes for cover in covers], F)
        self._farmed = np.array([cover.fields for cover in covers])

    def paint(self, rays: Rays, sky: Floats) -> QImage:
        """With clear pixels where the sky shows. `sky` is what water there would mirror."""
        ground, view, lighting = self._ground, self._view, self._lighting
        bearings = view.bearing(rays.columns)
        east, south = np.sin(bearings)[:, None], -np.cos(bearings)[:, None]
        heights = rays.look_up(ground.heights)
        # The finest grain shrinks with distance less than the ground does, and climbs slopes.
        reach = (
            np.sqrt(rays.distances * (150_000 / view.near)) * min(view.px * 1.3, 1) + heights * 150
        )
        grain = noise.nearest(noise.rough(), east * reach + 9000, south * reach + 9000)
        patches, terrain = rays.look_up(ground.patches), rays.terrain(grain)
        tone = np.clip(patches * 13 + grain * 5 + _TONES / 2, 0, _TONES - 1).astype(np.intp)
        colours = gathered(self._ramps, tone + terrain * _TONES)
        light = rays.look_up(ground.light) + 0.018 * grain
        if self._dunes.any():  # ripples in sand and snow, at their feet
            ripples = np.sin(reach * 0.55 / min(view.px * 1.3, 1) + patches * 7 + grain * 0.8)
            light += (
                ripples
                * 0.07
                * self._dunes.take(terrain)
                * ease(2.6, 1, rays.distances / view.near)
            )
        if self._farmed.any() and (farmed := self._farmed.take(terrain)).any():
            self._draw_fields(
                colours, farmed, east * rays.distances, south * rays.distances, patches
            )
        if rays.reaches(ground.crags, 0.02):
            self._draw_rock(colours, rays, terrain, heights, grain)
        depth, wet = np.zeros((2, *grain.shape), F)
        if rays.reaches(ground.water, 0.3):
            depth = rays.look_up(ground.water) + 0.012 * grain
            overlay(colours, self._under_frost("#dcc9a0"), ease(0.36, 0.41, depth))
            wet = ease(0.495, 0.505, depth)
        if self._pools.any() and (pools := self._pools.take(terrain)).any():
            level = pools * 1.5 - 1.75 - 3 * ease(0.17, 0.13, rays.distances)
            level -= 3 * ease(0.07, 0.12, heights)
            wet = np.maximum(wet, ease(0, 0.07, level - patches - 0.13 * grain) * (level > -1.7))
        wet = self._draw_ways(colours, rays, wet, grain)
        light = mix(light, stepped(light, 4), 0.75)
        # Light that bounces off the ground keeps shadows rich in its own colour.
        for plane, ambient, direct in zip(colours, lighting.ambient, lighting.direct, strict=True):
            plane *= plane * (0.4 * ambient) + 0.76 * ambient + direct * light
        draw_water(colours, rays, wet * rays.is_land, depth, terrain, sky, lighting)
        if hatching := self._style.landscape.hatching:
            shore = np.abs(np.gradient(wet, axis=0)) + np.abs(np.gradient(wet, axis=1))
            overlay(colours, rgb(self._style.ink), np.minimum(shore * 2.2, 1) * hatching)
        haze = rays.by_distance(self._haze)
        haze *= 1 - wet * (0.45 / (1 + lighting.murk))
        haze *= 1 - np.minimum(heights, 1.6) * (0.19 / (1 + lighting.murk))  # summits stand clear
        overlay(colours, lighting.haze(bearings)[..., None], haze)
        mist = rays.look_up(ground.mist)
        self._draw_mist(colours, rays, mist)
        opacity = self._draw_crests(colours, rays, heights, haze, mist)
        return picture_of(colours, opacity)

    def _draw_mist(self, colours: Floats, rays: Rays, mist: Floats) -> None:
        """Over ground that is out of sight. From a height it is a sea of cloud."""
        view, lighting, bearings = self._view, self._lighting, self._view.bearing(rays.columns)
        if not len(rows := np.flatnonzero(mist.max(axis=0) > 0.004)):
            return
        band = slice(rows[0], rows[-1] + 1)
        white = mix(lighting.horizon(bearings), lighting.haze(bearings), 0.25)[..., None]
        share = mist[:, band]
        if view.raised:
            below = np.maximum(rays.y[band] - view.horizon, 0) / view.px
            across, down = bearings[:, None] * (noise.SIDE * 5 / math.tau), np.log(below + 60) * 130
            puff = noise.sample(noise.lit_billows(), across, down)
            tone = np.clip(0.6 + 0.24 * puff, 0, 1)
            nearness = ease(-10, 150, below) * 0.7
            shade, lit = (
                mix(white, at[:, None, None], nearness)
                for at in (lighting.cloud_shade, lighting.cloud_lit)
            )
            white, share = (
                mix(shade, lit, tone),
                ease(0.1, 0.8, share * (1 + 0.16 * puff * (1 - share))),
            )
        overlay(colours[..., band], white, share)

    def _paint(self, colour: str) -> Floats:
        return mix(rgb(colour), 1, self._style.landscape.paleness)

    def _under_frost(self, colour: str) -> Floats:
        frost = self._lighting.ambience.weather.frost
        return mix(self._paint(colour), self._paint("#c4d2ea"), 0.7 * frost)

    def _penned(self, colour: Floats) -> Floats:
        """The styles that are drawn with a pen use it for hedges and verges."""
        return mix(colour, rgb(self._style.ink), self._style.landscape.hatching)

    def _draw_fields(
        self, colours: Floats, farmed: Floats, x: Floats, y: Floats, patches: Floats
    ) -> None:
        """A patchwork with hedges, and furrows in the nearest."""
        at = np.flatnonzero(farmed)
        size = 0.27 if self._view.raised else 0.13
        x, y = x.take(at) / size, y.take(at) / size
        distance = np.sqrt(x * x + y * y) * size / self._view.near
        v = y * 1.05 - x * 0.62 + 0.3 * np.sin(x * 0.9) + 0.5
        strip = np.floor(v)
        u = x * 0.85 + y * 0.52 + 0.25 * np.sin(y * 0.8) + strip * 0.37 + 0.5
        plot = np.floor(u)
        crop = (plot * 7 + strip * 13 + plot * strip * 3).astype(np.intp) * 2654435761 >> 13 & 7
        crops = np.array([self._under_frost(colour) for colour in _CROPS]).T
        furrows = np.sin(np.where(crop & 1, u, v) * 63) * 0.07 * ease(4.5, 1.5, distance)
        field = gathered(crops, crop) * (1 + furrows + 0.025 * patches.take(at))
        inside = 0.5 - np.maximum(np.abs(u - plot - 0.5), np.abs(v - strip - 0.5))
        blur = 0.006 + 0.004 * distance * distance
        hedge = np.clip((0.035 - inside) / blur + 0.5, 0, 1) / (1 + 5 * blur)
        overlay(
            field, self._penned(rgb("#4c6c38")), hedge * (1 - 0.2 * self._style.landscape.hatching)
        )
        scatter(colours, at, field)

    def _draw_rock(
        self,
        colours: Floats,
        rays: Rays,
        terrain: Floats,
        heights: Floats,
        grain: Floats,
    ) -> None:
        crags = rays.look_up(self._ground.crags)
        at = np.flatnonzero((crags > 0.01) & rays.is_land)
        steepness = rays.look_up(self._ground.steepness, at)
        crags, terrain, heights, grain = (of.take(at) for of in (crags, terrain, heights, grain))
        bare = ease(0.78, 0.9, crags * 0.9 + steepness * 0.48 + 0.08 * grain)
        bare *= ease(0.01, 0.04, crags)
        strata = 1 + 0.05 * np.sin(heights * 110 + grain) * ease(0.5, 0.2, heights) + 0.02 * grain
        part = gathered(colours, at)
        overlay(part, gathered(self._rocks, terrain) * strata, bare)
        above = heights - self._snowlines.take(terrain) + 0.06 * grain - 0.22 * (steepness - 1.2)
        overlay(part, self._paint("#e0eaff"), ease(0, 0.03, above) * ease(0.02, 0.1, crags))
        scatter(colours, at, part)

    def _draw_ways(self, colours: Floats, rays: Rays, wet: Floats, grain: Floats) -> Floats:
        """Gives `wet` with the rivers added."""
        view, count = self._view, len(rays.columns)
        sheet = self._ways.sheet(float(rays.columns[0]) - 0.5, count, 1, _SHEET_ROWS)
        if sheet is None:
            return wet
        depths = rays.by_distance((view.row(self._ground.distances) - view.horizon) * _SHEET_ROWS)
        depths *= 1 + grain * (0.004 if view.raised else 0.012)
        cells = (
            np.clip(depths, 0, len(sheet) - 1).astype(np.intp) * count + np.arange(count)[:, None]
        )
        pixels = sheet.take(cells)
        at = np.flatnonzero(pixels & 0xFFFFFF)
        road, river, canyon = (
            (pixels.take(at) >> shift & 255).astype(F) / 255
            for shift in (ROAD_SHIFT, RIVER_SHIFT, CANYON_SHIFT)
        )
        part, rough = gathered(colours, at), grain.take(at)
        for share, edge, middle in (
            (canyon, "#b08c68", "#4a3630"),
            (river, "#9c9468", "#9c9468"),
            (road, "#8c7c50", "#dcc08c"),
        ):
            overlay(part, self._penned(self._under_frost(edge)), np.minimum(share * 1.9, 0.85))
            tone = self._under_frost(middle)[:, None] * (1 + 0.045 * rough)
            overlay(part, tone, ease(0.43, 1, share))
        scatter(colours, at, part)
        wet.ravel()[at] = np.maximum(wet.take(at), ease(0.43, 1, river))
        return wet

    def _draw_crests(
        self, colours: Floats, rays: Rays, heights: Floats, haze: Floats, mist: Floats
    ) -> Floats:
        """Smooth each ridge's edge and run a pen along it. Gives the opacity of every pixel."""
        column, row, cover = rays.crests()
        opacity, ink = rays.is_land.astype(F), rgb(self._style.ink)[:, None]
        below = column, row + 1
        clear = np.sqrt(np.maximum((1 - haze[below]) * (1 - mist[below]), 0))
        # With no colour to mark it, even a level horizon needs a line.
        risen = np.maximum(
            ease(0, 0.03, heights[below]) * clear, 0.7 * self._style.landscape.hatching
        )
        pen = self._style.landscape.line * risen
        line = mix(colours[:, *below], ink, pen)
        behind = opacity[column, row]
        colours[:, column, row] = mix(colours[:, column, row], line, np.maximum(cover, 1 - behind))
        opacity[column, row] = np.maximum(behind, cover)
        colours[:, *below] = line
        lower = column, np.minimum(row + 2, len(rays.y) - 1)
        colours[:, *lower] = mix(colours[:, *lower], ink, pen * (1 - cover) * min(self._view.px, 1))
        return opacity
