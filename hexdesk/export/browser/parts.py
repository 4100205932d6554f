"""What the page shows beside the tiles, as plain data. Every field that it gets is named here."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from PySide6.QtGui import QImage

from hexdesk.campaign.strip import QUESTS_SHOWN
from hexdesk.campaign.vista import Vista
from hexdesk.export.browser.living import living_parts
from hexdesk.export.browser.showing import PageCard, PageLandscape, Showing
from hexdesk.export.browser.tiles import CLOSEST_ZOOM, Ladder, span
from hexdesk.export.recap.across_maps import compare_maps
from hexdesk.export.recap.facts import discovery, is_rumour
from hexdesk.export.words import one_line, printable
from hexdesk.grid.hexes import ORIGIN, Hex
from hexdesk.grid.layout import Layout
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.graphics.canvas import clear_image, painting
from hexdesk.render.graphics.images import decoded, encoded, fitted
from hexdesk.render.landscape.frame import ViewPictures
from hexdesk.render.markers.badges import draw_party, party_covers_site, site_badge
from hexdesk.render.style.loading import map_style
from hexdesk.world.plans import point_of
from hexdesk.world.styles import Style
from hexdesk.world.things import Site

Parts = dict[str, Any]

_PICTURE_PIXELS, _BADGE_RADIUS = 1200, 54
_MARKER_SIDE, _MARKER_ZOOM, _MARKER_RATIO = 112, 44, 4
_LANDSCAPE_PIXELS = 1280, 720
_LONGEST_NEWS = 1000  # letters


class PageParts:
    """Describes one showing. `pictures` gains those that the parts name, by their keys."""

    def __init__(self, showing: Showing, ladder: Ladder) -> None:
        self._showing, self._ladder, self._world = showing, ladder, showing.scene.world
        self.pictures: dict[str, Callable[[], bytes]] = {}

    def at_once(self) -> Parts:
        """Those that are quick to make, and that a step should show before any tile."""
        showing, view = self._showing, self._showing.view
        return {
            "map": self._map(),
            "strip": [
                one_line(" · ".join(filter(None, line)), _LONGEST_NEWS)
                for line in (
                    (view.caption, view.supplies),
                    (view.news, *view.quests[:QUESTS_SHOWN]),
                )
            ],
            "party": view.party and self._party(view.party),
            "pointed": showing.pointed and self._centre(showing.pointed),
            "card": showing.card and self._card(showing.card),
            "landscape": showing.landscape and self._keep(_landscape(showing.landscape)),
            **living_parts(showing),
        }

    def later(self) -> Parts:
        return {"sites": list(map(self._site, self._world.sites.values())), **self._story()}

    def _map(self) -> Parts:
        scene, ladder, style = self._showing.scene, self._ladder, self._showing.scene.style
        hexed = not scene.is_plan
        return {
            "box": [round(side, 2) for side in ladder.box],
            "closest": ladder.closest,
            "farthest": ladder.farthest,
            "zoom": CLOSEST_ZOOM,
            "span": span(0),
            "hexes": self._world.grid.orientation.value if hexed else None,
            "miles": self._world.settings.miles_per_hex if hexed else None,
            "fogGrid": style.knowledge.fog_grid if hexed and scene.for_players else None,
            "colours": {
                "fog": scene.background,
                "paper": style.paper,
                "ink": style.ink,
                "halo": style.halo,
                "accent": style.party,
                "hand": style.text.hand,
            },
        }

    def _centre(self, place: Hex) -> list[float]:
        return [round(at, 3) for at in self._world.grid.centre(*place)]

    def _party(self, place: Hex) -> Parts:
        style, aside = self._world.settings.style, party_covers_site(self._world, place)
        marker = self._keep(_marker(style, aside)) if self._showing.view.marked else None
        return {"at": self._centre(place), "marker": marker}

    def _card(self, card: PageCard) -> Parts:
        icon = encoded(card.icon) if card.icon else None
        badge = _badge(card.kind, self._world.settings.style, icon, "")
        return {
            "title": one_line(card.title, _LONGEST_NEWS),
            "text": printable(card.text),
            "badge": self._keep(badge) if card.kind or icon else None,
            "picture": card.picture and self._keep(_small(card.picture)),
        }

    def _site(self, site: Site) -> Parts:
        # With no marker: its bearing from the party would change every site at every step.
        world, found = self._world, discovery(0, site, replace(self._showing.view, marked=False))
        icon, picture = world.pictures.get(site.icon or ""), None
        if data := found.picture:
            picture = _key(data)
            self.pictures[picture] = lambda: _shrunk(data)
        return {
            "at": [round(at, 3) for at in point_of(world.grid, site)],
            "group": "movers" if site.sighting else "rumours" if is_rumour(site) else "places",
            "title": found.title,
            "where": found.where,
            "text": found.text,
            "badge": self._keep(_badge(site.kind, world.settings.style, icon, site.sighting)),
            "picture": picture,
        }

    def _story(self) -> Parts:
        if not self._showing.story:
            return {"summary": "", "days": [], "news": []}
        recap = compare_maps(self._showing.story)
        return {"summary": recap.summary, "days": recap.stages, "news": recap.news}

    def _keep(self, data: bytes) -> str:
        self.pictures[key := _key(data)] = lambda: data
        return key


@lru_cache(maxsize=1024)
def _key(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


@lru_cache(maxsize=1)
def _pictures_of(vista: Vista) -> ViewPictures:
    return ViewPictures(vista, *_LANDSCAPE_PIXELS)


def _landscape(shown: PageLandscape) -> bytes:
    return encoded(_pictures_of(shown.vista).picture(shown.facing), photo=True)


@lru_cache(maxsize=8)
def _marker(style: Style, aside: bool) -> bytes:
    """Its hex's centre is in the middle."""
    image = clear_image(_MARKER_SIDE * _MARKER_RATIO, _MARKER_SIDE * _MARKER_RATIO)
    camera = Camera(0, 0, _MARKER_ZOOM, _MARKER_SIDE, _MARKER_SIDE, _MARKER_RATIO)
    with painting(image) as painter:
        painter.scale(_MARKER_RATIO, _MARKER_RATIO)
        draw_party(painter, camera, Layout(), ORIGIN, aside=aside, style=style)
    return encoded(image)


@lru_cache(maxsize=512)
def _badge(kind: str, style: Style, icon: bytes | None, sighting: str) -> bytes:
    return encoded(site_badge(kind, _BADGE_RADIUS, False, map_style(style), icon, sighting).image)


@lru_cache(maxsize=32)
def _shrunk(data: bytes) -> bytes:
    return _small(image) if (image := decoded(data)) else b""


def _small(image: QImage) -> bytes:
    longest = min(max(image.width(), image.height()), _PICTURE_PIXELS)
    return encoded(fitted(image, longest), photo=not image.hasAlphaChannel())
