"""Movers and their routes on the GM's map, now or on a later day."""

from collections import Counter

from PySide6.QtCore import QObject, QPointF, Signal

from hexdesk.campaign.movers import present
from hexdesk.grid.hexes import Hex, disc, from_arrays
from hexdesk.grid.layout import SQRT3, Point
from hexdesk.render.annotations.sites import styled_text
from hexdesk.render.markers.badges import site_badge
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.style.map_style import map_style
from hexdesk.render.text.fonts import Face
from hexdesk.render.text.lettering import text_sprite
from hexdesk.rules.movers.model import Mover
from hexdesk.rules.movers.places import centre_on, places_on
from hexdesk.ui.map.view import MapView
from hexdesk.world.maps import outermost, scale_of
from hexdesk.world.things import Visibility

ROUTE = "#0d6b66"  # unlike the party's trail, a plotted route, or any path
_MOST_ROUTES = 25  # with more movers, only the chosen one's route is drawn
_NAMES_FROM = 12  # pixels per map unit
_GHOST = 0.4  # the opacity of where it is now, while the GM looks ahead


def badge_radius(scale: float) -> float:
    return min(max(scale * 0.34, 9), 30)


class MoverMarks(QObject):
    """Draws on the view. It keeps what the tool and its panels share, none of which is saved."""

    changed = Signal()
    form_opening = Signal()  # the party must not travel on behind it

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self.view, self.session = view, view.session
        self._chosen: int | None = None
        self.days_ahead = 0
        self._drawing = self.afresh = False  # the next click starts a new route
        view.underlays.append(self._draw_routes)
        view.overlays.append(self._draw_movers)
        self.changed.connect(view.update)
        self.session.replaced.connect(self.clear)

    @property
    def chosen(self) -> int | None:
        """None too if it has been deleted, or is of another land."""
        campaign = self.session.campaign
        mover = campaign.movers.get(self._chosen or 0)
        here = mover and mover.map == outermost(campaign.maps, campaign.map_id)
        return self._chosen if here else None

    @property
    def mover(self) -> Mover | None:
        return self.session.campaign.movers.get(self.chosen or 0)

    @property
    def moment(self) -> float:
        """That which the GM looks at."""
        return present(self.session.campaign) + 24 * self.days_ahead

    def choose(self, key: int | None) -> None:
        self._chosen, self._drawing = key, False
        self.changed.emit()

    @property
    def drawing(self) -> bool:
        """Do clicks add to the chosen mover's route?"""
        return self._drawing and self.chosen is not None

    def draw_route(self, *, afresh: bool) -> None:
        self._drawing, self.afresh, self.days_ahead = True, afresh, 0
        self.changed.emit()

    def end_route(self) -> None:
        self.choose(self._chosen)

    def look_ahead(self, days: int) -> None:
        self.days_ahead, self._drawing = days, False
        self.changed.emit()

    def clear(self) -> None:
        self.days_ahead = 0
        self.choose(None)

    def spots(self, moment: float) -> dict[int, Point]:
        """Where each badge goes: off the centre of a hex that holds something else."""
        campaign, world = self.session.campaign, self.session.world
        places, journey = places_on(campaign, world.id, moment), campaign.journey_here
        sharers, turns, spots = Counter(places.values()), Counter[Hex](), {}
        for key, place in places.items():
            crowded = place in world.sites.by_hex or (journey and journey.hex == place)
            if crowded or sharers[place] > 1:
                spots[key] = world.grid.toward(place, 5.5 + turns[place], 0.62)
                turns[place] += 1
            else:
                spots[key] = world.grid.centre(*place)
        return spots

    @property
    def _shown(self) -> bool:
        return bool(self.session.campaign.movers) and not self.view.hidden & {"sites", "gm_only"}

    def _draw_routes(self, overlay: Overlay) -> None:
        if self._shown:
            campaign, moment, chosen = (
                self.session.campaign,
                present(self.session.campaign),
                self.chosen,
            )
            few = len(places := places_on(campaign, campaign.map_id, moment)) <= _MOST_ROUTES
            for key in places.keys() - {chosen} if few else ():
                self._draw_route(overlay, key, moment, chosen=False)
            if chosen:
                self._draw_route(overlay, chosen, moment, chosen=True)

    def _draw_route(self, overlay: Overlay, key: int, moment: float, *, chosen: bool) -> None:
        campaign = self.session.campaign
        course, scale = (
            campaign.tracks[key].course_at(moment),
            scale_of(campaign.maps, campaign.map_id),
        )
        leg, ahead = course.leg, course.ahead(moment)
        hexes = [centre_on(campaign.maps, campaign.map_id, at) for at in (*ahead, leg.hexes[-1])]
        home = hexes.pop()
        overlay.trail(hexes, ROUTE, 3 if chosen else 2.5, dotted=not chosen)
        if leg.then == "wander" and chosen and scale == 1:
            q, r = disc(leg.radius)
            free = set(from_arrays(q + home.q, r + home.r)).difference(leg.barred)
            overlay.fill(free, ROUTE, 0.14)
            overlay.outline(free, ROUTE)
        elif leg.then == "wander":
            radius = (leg.radius + 0.4) * SQRT3 * scale * overlay.camera.scale
            overlay.ring(home, ROUTE, radius, 1.5, dashed=True)
        if len(hexes) > 1 and leg.then != "patrol":
            overlay.dot(overlay.layout.centre(*home), ROUTE)

    def _draw_movers(self, overlay: Overlay) -> None:
        if not self._shown:
            return
        movers, chosen = self.session.campaign.movers, self.chosen
        spots = self.spots(self.moment)
        for key, spot in (
            self.spots(present(self.session.campaign)).items() if self.days_ahead else ()
        ):
            if spots.get(key) != spot:
                self.draw_badge(overlay, movers[key], spot, _GHOST, named=False)
        radius = badge_radius(overlay.camera.scale)
        for key, spot in spots.items():
            overlay.dot(spot, ROUTE, radius + (6 if key == chosen else 2.5))
            self.draw_badge(overlay, movers[key], spot, named=overlay.camera.scale >= _NAMES_FROM)

    def draw_badge(
        self, overlay: Overlay, mover: Mover, spot: Point, opacity: float = 1, *, named: bool
    ) -> None:
        camera, painter, world = overlay.camera, overlay.painter, self.session.world
        at, radius, ratio = overlay.point(spot), badge_radius(camera.scale), camera.ratio
        if not (-80 < at.x() < camera.width + 80 and -60 < at.y() < camera.height + 60):
            return
        look, secret = map_style(world.settings.style), mover.visibility is not Visibility.ORDINARY
        icon = world.pictures.get(mover.icon or "")
        sprites = [
            (site_badge(mover.kind, round(radius * ratio), secret, look, icon, "in sight"), at)
        ]
        if named and mover.name.strip():
            text, style = styled_text(mover.name, Face.PLACE, 10, secret, look)
            name = text_sprite(
                text,
                style._replace(
                    px=round(13 * ratio), halo=1.6 * style.halo, ink=style.ink if secret else ROUTE
                ),
            )
            above = radius + 4 + name.image.height() / ratio / 2.6  # sites have their names below
            sprites.append((name, at - QPointF(0, above)))
        painter.save()
        painter.setOpacity(opacity)
        painter.scale(1 / ratio, 1 / ratio)
        for sprite, middle in sprites:
            x, y = round(middle.x() * ratio), round(middle.y() * ratio)
            painter.drawImage(x + sprite.left, y + sprite.top, sprite.image)
        painter.restore()
