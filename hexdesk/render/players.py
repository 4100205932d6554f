"""From what the players are shown to what the renderer draws."""

from hexdesk.campaign.fog import PlayersView
from hexdesk.render.scene import Scene


def players_scene(view: PlayersView) -> Scene:
    return Scene(view.map.world, for_players=True, levels=view.map.levels)
