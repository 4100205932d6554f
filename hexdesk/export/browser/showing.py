"""All that the page is made from."""

from dataclasses import dataclass, replace

from PySide6.QtGui import QImage

from hexdesk.campaign.fog import PlayersView
from hexdesk.campaign.vista import Vista
from hexdesk.export.recap.across_maps import EveningOnMap
from hexdesk.grid.hexes import Hex
from hexdesk.render.players import in_season
from hexdesk.render.scene import Scene


@dataclass(frozen=True)
class PageCard:
    """The card that is up on the projector."""

    title: str
    text: str
    kind: str
    picture: QImage | None = None
    icon: QImage | None = None


@dataclass(frozen=True)
class PageLandscape:
    """The view from the party's hex, while it is up on the projector."""

    vista: Vista
    facing: int  # degrees clockwise from north


@dataclass(frozen=True)
class Showing:
    """A players' or a public map, and what goes with it. It holds no campaign and no secret."""

    scene: Scene
    view: PlayersView
    story: tuple[EveningOnMap, ...] = ()
    card: PageCard | None = None
    landscape: PageLandscape | None = None
    pointed: Hex | None = None
    tracks: bool = True  # whether their trail and sextants show
    lit: bool = False  # and the hour, the weather and the season, which a file outlasts
    # The ids of the party and the map. They tell when a page must start afresh, and are never sent.
    subject: tuple[int, int] = (0, 0)

    def in_their_light(self) -> "Showing":
        return replace(self, scene=in_season(self.scene, self.view.ambience), lit=True)
