"""Takes from a campaign what its page may show. No other module here sees a campaign."""

from dataclasses import replace
from itertools import islice

import numpy as np

from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.evening import players_evening
from hexdesk.campaign.fog import PlayersView, players_view, projected_map
from hexdesk.export.browser.showing import Showing
from hexdesk.export.recap.across_maps import EveningOnMap
from hexdesk.render.players import players_scene, view_with_backdrop
from hexdesk.render.scene import Scene
from hexdesk.sight.players import PlayersMap
from hexdesk.world.maps import outermost

_STORY_MAPS = 6  # the latest that the party has been on; each costs a players' map at every step


def players_showing(campaign: Campaign, map_id: int) -> Showing:
    """The audience's."""
    view = view_with_backdrop(campaign, map_id)
    story = story_so_far(campaign, {map_id: view})
    return Showing(players_scene(view), view, story, subject=(campaign.audience, map_id))


def public_showing(scene: Scene) -> Showing:
    whole = PlayersMap(scene.world, np.zeros(scene.world.grid.shape, np.uint8), scene.opened)
    return Showing(replace(scene, party=None), PlayersView(whole, None, False, "", ""))


def story_so_far(campaign: Campaign, views: dict[int, PlayersView]) -> tuple[EveningOnMap, ...]:
    """The audience's whole journey. `views` are those that have been built already, by map."""
    play = campaign.audience_play
    if not (journey := play.shown.journey):
        return ()
    latest = dict.fromkeys([projected_map(campaign), *(at.map for at in reversed(journey.trail))])
    return tuple(
        EveningOnMap(
            players_evening(campaign.worlds[key], play, campaign.dates, whole_journey=True),
            views.get(key) or players_view(campaign, key),
            outermost(campaign.maps, key),
        )
        for key in islice((key for key in latest if key in campaign.maps), _STORY_MAPS)
    )
