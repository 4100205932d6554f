"""Movers and their routes on the GM's map, now or on a later day."""

from collections import Counter
from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal

from hexdesk.campaign.movers import present
from hexdesk.grid.grid import Box
from hexdesk.grid.hexes import Hex, disc, from_arrays
from hexdesk.grid.layout import SQRT3, Point
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.rules.movers.model import Mover
from hexdesk.rules.movers.places import centre_on, places_on
from hexdesk.ui.map.view import MapView
from hexdesk.ui.movers.token import ROUTE, SIDES, mover_token, name_box
from hexdesk.world.maps import outermost, scale_of
from hexdesk.world.things import Visibility

_MOST_ROUTES = 25  # with more movers, only the chosen one's route is drawn
_MOST_PLACED = 8  # with more in view, there is no time to find a clear place for each name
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
        self._last: tuple[object, object, dict[int, Hex]] | None = None
        self._sides: dict[str, complex] = {}  # by name, for while the map's names are laid out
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

    def edit(self, key: int) -> None:
        from hexdesk.ui.movers.form import MoverForm

        self.form_opening.emit()
        MoverForm(self.view.window(), self.session, key)

    def clear(self) -> None:
        self.days_ahead = 0
        self.choose(None)

    def _places(self, moment: float) -> dict[int, Hex]:
        """The last answer is kept, since every frame asks."""
        campaign = self.session.campaign
        tracks, asked = campaign.tracks, (campaign.maps[campaign.map_id], campaign.map_id, moment)
        if self._last is None or self._last[0] is not tracks or self._last[1] != asked:
            self._last = tracks, asked, places_on(campaign, campaign.map_id, moment)
        return self._last[2]

    def spots(self, moment: float) -> dict[int, Point]:
        """Where each badge goes: off the centre of a hex that holds something else."""
        campaign, world = self.session.campaign, self.session.world
        places, journey = self._places(moment), campaign.journey_here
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
        hidden = self.view.hidden & {"sites", "gm_only"} or self.view.tool.hides_movers
        return bool(self.session.campaign.movers) and not hidden

    def _draw_routes(self, overlay: Overlay) -> None:
        if self._shown:
            moment, chosen = present(self.session.campaign), self.chosen
            few = len(places := self._places(moment)) <= _MOST_ROUTES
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
        movers = self.session.campaign.movers
        spots = self.spots(self.moment)
        if self.days_ahead:
            now = self.spots(present(self.session.campaign)).items()
            left = [(movers[key], at) for key, at in now if spots.get(key) != at]
            self.draw_badges(overlay, left, _GHOST)
        named = overlay.camera.scale >= _NAMES_FROM
        self.draw_badges(overlay, [(movers[key], at) for key, at in spots.items()], named=named)

    def draw_badges(
        self,
        overlay: Overlay,
        badges: Iterable[tuple[Mover, Point]],
        opacity: float = 1,
        *,
        named: bool = False,
    ) -> None:
        camera, painter, world = overlay.camera, overlay.painter, self.session.world
        radius, ratio, chosen = badge_radius(camera.scale), camera.ratio, self.mover
        painter.save()
        painter.setOpacity(opacity)
        painter.scale(1 / ratio, 1 / ratio)
        placed = ((mover, spot, *camera.to_screen(*spot)) for mover, spot in badges)
        shown = [
            (mover, spot, x, y)
            for mover, spot, x, y in placed
            if -80 < x < camera.width + 80 and -60 < y < camera.height + 60
        ]
        for mover, spot, x, y in shown:
            name = mover.name.strip() * named
            careful = name and len(shown) <= _MOST_PLACED
            token = mover_token(
                mover.kind,
                world.pictures.get(mover.icon or ""),
                world.settings.style,
                name,
                round(radius * ratio),
                ratio,
                secret=mover.visibility is not Visibility.ORDINARY,
                chosen=mover is chosen,
                side=self.side_for(name, spot) if careful else SIDES[0],
            )
            painter.drawImage(
                round(x * ratio) + token.left, round(y * ratio) + token.top, token.image
            )
        painter.restore()

    def side_for(self, name: str, spot: Point) -> complex:
        """That on which a mover's name covers the least of the map's own names and markers."""
        camera, style = self.view.camera, self.session.world.settings.style
        radius, unit = round(badge_radius(camera.scale) * camera.ratio), camera.scale * camera.ratio
        boxes = {side: name_box(name, style, radius, camera.ratio, side) for side in SIDES}
        (x, y), reach = spot, 2 * abs(boxes[1][0]) / unit
        around = Box(x - reach, y - reach, x + reach, y + reach)
        if (others := self.view.renderer.annotations_in(around, camera)) is None:
            return self._sides.get(name, SIDES[0])
        middles, halves = (others[0] - complex(*spot)) * unit, others[1] * unit

        def covered(side: complex) -> float:
            apart, together = middles - boxes[side][0], halves + boxes[side][1]
            across, down = together.real - abs(apart.real), together.imag - abs(apart.imag)
            return float((across.clip(0) * down.clip(0)).sum())

        self._sides[name] = min(SIDES, key=covered)
        return self._sides[name]
