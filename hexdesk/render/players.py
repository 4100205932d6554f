"""Makes the players' scene, and cuts their part of the picture under the map."""

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.fog import PlayersView, handout, players_view, shown_knowledge
from hexdesk.grid.grid import Box
from hexdesk.render.backdrop.cutouts import Cutouts
from hexdesk.render.backdrop.cutter import cutter_of
from hexdesk.render.backdrop.picture import BackdropPicture
from hexdesk.render.graphics.images import encoded
from hexdesk.render.scene import Scene
from hexdesk.render.style.seasons import SNOW
from hexdesk.rules.ambience import Ambience
from hexdesk.sight.hextable import unpack
from hexdesk.sight.knowledge import LEVEL_BITS, Knowledge
from hexdesk.sight.players import players_map
from hexdesk.world.plans import at_origin
from hexdesk.world.things import Backdrop
from hexdesk.world.world import World

if TYPE_CHECKING:
    from hexdesk.render.plans.opened import OpenedPicture


@dataclass(frozen=True)
class ViewWithBackdrop(PlayersView):
    """A `PlayersView` with their part of the picture under the map, which takes Qt to cut."""

    cutouts: Cutouts | None
    opened_picture: "OpenedPicture | None" = None  # of a plan, which has no cutouts


def view_with_backdrop(campaign: Campaign, map_id: int | None = None) -> ViewWithBackdrop:
    view, world = players_view(campaign, map_id), campaign.worlds[map_id or campaign.map_id]
    if world.settings.plan:
        return _with_opened_picture(view, world)
    return ViewWithBackdrop(**vars(view), cutouts=players_cutouts(campaign, map_id))


def view_of_plan(plan: World, knowledge: Knowledge) -> ViewWithBackdrop:
    """With no party on it."""
    return _with_opened_picture(
        PlayersView(players_map(plan, knowledge), None, False, "", ""), plan
    )


def _with_opened_picture(view: PlayersView, plan: World) -> ViewWithBackdrop:
    from hexdesk.render.plans.opened import OpenedPicture  # to keep shapely out of the launch

    backdrop, picture = plan.settings.backdrop, None
    if backdrop and backdrop.players_picture and view.map.opened:
        data = plan.pictures.get(backdrop.players_picture, b"")
        picture = OpenedPicture(data, Box(*backdrop.box), view.map.opened)
    return ViewWithBackdrop(**vars(view), cutouts=None, opened_picture=picture)


def players_scene(view: PlayersView) -> Scene:
    """A plain `PlayersView` gets the stock look in place of the picture under the map."""
    world, levels = view.map.world, view.map.levels
    cutouts = view.cutouts if isinstance(view, ViewWithBackdrop) else None
    scene = Scene(world, for_players=True, levels=levels, party=view.marker, cutouts=cutouts)
    picture = view.opened_picture if isinstance(view, ViewWithBackdrop) else None
    return replace(scene, opened=view.map.opened, opened_picture=picture)


def in_season(scene: Scene, ambience: Ambience | None) -> Scene:
    season = "" if ambience is None else SNOW if ambience.weather.frost else ambience.season
    return replace(scene, season=season)


def players_cutouts(
    campaign: Campaign, map_id: int | None = None, knowledge: Knowledge | None = None
) -> Cutouts | None:
    """The known hexes of the picture under the map, each where the players' chart puts it."""
    world = campaign.worlds[map_id or campaign.map_id]
    picture, grid = BackdropPicture.of(world, for_players=True), world.grid
    if picture is None:
        return None
    chart = (knowledge or shown_knowledge(campaign, world.id)).chart
    pieces = cutter_of(picture, grid).cutouts(*unpack(chart.values >> LEVEL_BITS))
    pictured = np.array([piece is not None for piece in pieces], bool)
    if not pictured.any():
        return None
    return Cutouts(grid, *unpack(chart.keys[pictured]), list(filter(None, pieces)))


def handout_with_backdrop(campaign: Campaign, knowledge: Knowledge | None = None) -> Campaign:
    """`fog.handout`, with a picture of its own that is joined from the cutouts."""
    if campaign.world.settings.plan:
        return _plan_handout(view_of_plan(campaign.world, knowledge or shown_knowledge(campaign)))
    players = handout(campaign, knowledge)
    if cutouts := players_cutouts(campaign, knowledge=knowledge):
        world, (image, box) = players.world, cutouts.joined()
        key = world.add_picture(encoded(image))
        backdrop = Backdrop(picture=key, box=box, players_picture=key)
        world.settings = world.settings.but(backdrop=backdrop)
    return players


def _plan_handout(view: ViewWithBackdrop) -> Campaign:
    world = view.map.world
    if view.opened_picture and view.map.opened:
        image, box, _ = view.opened_picture.cut(view.map.opened.box, math.inf)
        if image:
            key = world.add_picture(encoded(image))
            backdrop = Backdrop(picture=key, box=box, players_picture=key)
            world.settings = world.settings.but(backdrop=backdrop)
    return Campaign(at_origin(world))
