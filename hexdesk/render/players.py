"""From what the players are shown to what the renderer draws."""

from dataclasses import dataclass

import numpy as np

from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.fog import PlayersView, handout, players_view, shown_knowledge
from hexdesk.render.backdrop import WholePicture
from hexdesk.render.cutter import cutter_of
from hexdesk.render.cuttings import Cuttings
from hexdesk.render.images import encoded
from hexdesk.render.scene import Scene
from hexdesk.sight.hextable import unpack
from hexdesk.sight.knowledge import LEVEL_BITS
from hexdesk.world.things import Backdrop


@dataclass(frozen=True)
class PicturedView(PlayersView):
    """With the players' part of the picture under the map, which takes Qt to cut."""

    cuttings: Cuttings | None


def pictured_view(campaign: Campaign, map_id: int | None = None) -> PicturedView:
    return PicturedView(
        **vars(players_view(campaign, map_id)), cuttings=players_cuttings(campaign, map_id)
    )


def players_scene(view: PlayersView) -> Scene:
    """A plain `PlayersView` gets the stock look in place of the picture under the map."""
    world, levels = view.map.world, view.map.levels
    cuttings = view.cuttings if isinstance(view, PicturedView) else None
    return Scene(world, for_players=True, levels=levels, party=view.marker, cuttings=cuttings)


def players_cuttings(campaign: Campaign, map_id: int | None = None) -> Cuttings | None:
    """The known hexes of the picture under the map, each where the players' chart puts it."""
    world = campaign.worlds[map_id or campaign.map_id]
    picture, grid = WholePicture.of(world, for_players=True), world.grid
    if picture is None:
        return None
    chart = shown_knowledge(campaign, world.id).chart
    pieces = cutter_of(picture, grid).cuttings(*unpack(chart.values >> LEVEL_BITS))
    pictured = np.array([piece is not None for piece in pieces], bool)
    if not pictured.any():
        return None
    return Cuttings(grid, *unpack(chart.keys[pictured]), list(filter(None, pieces)))


def pictured_handout(campaign: Campaign) -> Campaign:
    """`fog.handout`, with a picture of its own that is joined from the cuttings."""
    players = handout(campaign)
    if cuttings := players_cuttings(campaign):
        world, (image, box) = players.world, cuttings.joined()
        key = world.add_picture(encoded(image))
        backdrop = Backdrop(picture=key, box=box, players_picture=key)
        world.settings = world.settings.but(backdrop=backdrop)
    return players
