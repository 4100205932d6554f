"""Where the frame of the players' tabletop picture starts."""

from collections.abc import Iterator

from hexdesk.grid.hexes import Hex, to_arrays
from hexdesk.grid.layout import Layout
from hexdesk.rules.state import Play
from hexdesk.sight.frame import TabletopFrame
from hexdesk.sight.hextable import unpack
from hexdesk.world.changes import Edit


def propose_frame(layout: Layout, play: Play) -> Iterator[Edit]:
    """Around the place where their map begins, so that even the first export has a fixed frame.

    If the GM hides that place before an export, the frame would point at it, and is made anew.
    """
    frame, chart = play.frame, (play.held or play).knowledge.chart
    if not (frame and (frame.exported or chart.at(frame.middle(layout)))):
        place = heart_of_map(layout, play)
        yield play.set_frame(place and TabletopFrame.around(layout, place))


def heart_of_map(layout: Layout, play: Play) -> Hex | None:
    """The place on the players' map that is nearest to their marker, or else to its middle."""
    shown = play.held or play
    q, r = unpack(shown.knowledge.chart.keys)
    if not len(q):
        return None
    x, y = layout.centre(q, r)
    if shown.journey:
        aim_x, aim_y = layout.centre(*to_arrays([shown.journey.believed]))
    else:
        aim_x, aim_y = x.mean(), y.mean()
    nearest = ((x - aim_x) ** 2 + (y - aim_y) ** 2).argmin()
    return Hex(int(q[nearest]), int(r[nearest]))
