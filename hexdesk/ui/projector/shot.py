"""The GM's choices about the players' picture, and the camera that they come to."""

from dataclasses import dataclass, replace
from enum import StrEnum

from hexdesk.campaign.fog import PlayersView
from hexdesk.grid.grid import Box
from hexdesk.grid.hexes import Hex
from hexdesk.grid.layout import SQRT3, Point
from hexdesk.render.geometry.camera import MAX_SCALE, Camera
from hexdesk.render.players import players_scene
from hexdesk.ui.projector.captions import Card
from hexdesk.world.outlines import PIXELS_PER_UNIT

_CLOSE_UP = 1.5
_LEAST_OF_PLAN = 30  # map units from top to bottom; any closer and its pixels would show


class Framing(StrEnum):
    FOLLOW = "follow"
    FIT = "fit"
    FRAME = "frame"
    FIXED = "fixed"  # at a physical scale


@dataclass(frozen=True)
class Shot:
    """The GM's choices about the picture."""

    framing: Framing = Framing.FOLLOW
    rows: float = 9  # hexes from top to bottom, when following
    frame: Box | None = None
    # At a fixed scale: logical pixels across a hex's flats or a plan's square, and the middle.
    cell_px: float = 96
    middle: Point | None = None
    pointed: Hex | None = None
    card: Card | None = None
    ambience: bool = True  # whether the hour, the weather and the season show
    tracks: bool = True  # and their trail and sextants
    ruler_px: float = 0  # the length of a bar for the GM to measure


def middle_of(view: PlayersView) -> Point:
    """Where the party is, or else the middle of their map."""
    world = view.map.world
    if view.party:
        return world.grid.centre(*view.party)
    box = players_scene(view).extent if world.settings.plan else world.grid.box()
    return (box.left + box.right) / 2, (box.top + box.bottom) / 2


def aimed(screen: Camera, view: PlayersView, shot: Shot) -> Camera:
    """`screen` gives only the size of the room that the map has."""
    party, world = view.party, view.map.world
    grid = world.grid
    if shot.framing is Framing.FIXED:  # nothing else may move it: miniatures stand on it
        cell = world.settings.square / PIXELS_PER_UNIT if world.settings.plan else SQRT3
        scale = min(shot.cell_px / cell, MAX_SCALE)
        return replace(screen, scale=scale).centred(*shot.middle or middle_of(view))
    closest = screen.height / (shot.rows * grid.hex_size[1])
    if shot.framing is Framing.FRAME and shot.frame:
        camera = screen.fitted(shot.frame, margin_px=0, max_scale=screen.height)
    elif world.settings.plan:
        camera = _on_plan(screen, view, shot)
    elif shot.framing is Framing.FOLLOW and party:
        # While little is known, come closer than usual.
        (x, y), known = grid.centre(*party), grid.box()
        across, down = max(x - known.left, known.right - x), max(y - known.top, known.bottom - y)
        snug = screen.fitted(
            Box(x - across, y - down, x + across, y + down), 0, closest * _CLOSE_UP
        )
        camera = replace(snug, scale=max(snug.scale, closest), x=x, y=y)
    else:
        camera = screen.fitted(grid.box(), screen.height / 16, max_scale=closest)
    if shot.pointed:
        box, (x, y) = camera.box, grid.centre(*shot.pointed)
        wanted = Box(
            min(box.left, x - 2), min(box.top, y - 2), max(box.right, x + 2), max(box.bottom, y + 2)
        )
        camera = camera if wanted == box else camera.fitted(wanted, 0, camera.scale)
    return camera


def _on_plan(screen: Camera, view: PlayersView, shot: Shot) -> Camera:
    """All that is opened, until the GM comes closer to the party."""
    box = players_scene(view).extent
    whole = screen.fitted(box, screen.height / 14, screen.height / _LEAST_OF_PLAN)
    if shot.framing is not Framing.FOLLOW:
        return whole
    near = whole.zoomed(Shot.rows / shot.rows)
    if view.party and near.scale > whole.scale * 1.01:
        return near.centred(*view.map.world.grid.centre(*view.party))
    return near
