"""Where the frame of the players' tabletop picture starts."""

from collections.abc import Iterator

from hexdesk.grid.hexes import Hex, to_arrays
from hexdesk.rules.state import Play
from hexdesk.sight.frame import TabletopFrame
from hexdesk.sight.hextable import unpack
from hexdesk.world.changes import Edit
from hexdesk.world.world import World


def propose_frame(world: World, play: Play) -> Iterator[Edit]:
    """Around the place where their map begins, so that even the first export has a fixed frame.

    If the GM hides that place before an export, the frame would point at it, and is made anew.
    """
    layout, frame = world.grid, play.frames.get(world.id)
    chart = play.shown.knowledge.of(world.id).chart
    if not (frame and (frame.exported or chart.at(frame.middle(layout)))):
        place = heart_of_map(world, play)
        yield play.set_frame(world.id, place and TabletopFrame.around(layout, place))


def heart_of_map(world: World, play: Play) -> Hex | None:
    """The place on the players' map that is nearest to their marker, or else to its middle."""
    layout, shown = world.grid, play.shown
    q, r = unpack(shown.knowledge.of(world.id).chart.keys)
    if not len(q):
        return None
    x, y = layout.centre(q, r)
    if shown.journey and shown.journey.map == world.id:
        aim_x, aim_y = layout.centre(*to_arrays([shown.journey.believed]))
    else:
        aim_x, aim_y = x.mean(), y.mean()
    nearest = ((x - aim_x) ** 2 + (y - aim_y) ** 2).argmin()
    return Hex(int(q[nearest]), int(r[nearest]))
