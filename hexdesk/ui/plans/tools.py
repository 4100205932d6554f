"""The tools that a plan has in place of those for hexes."""

from collections.abc import Callable, Iterable

from hexdesk.rules.journal import Step
from hexdesk.ui.map.view import MapView
from hexdesk.ui.tools.area import LassoTool, RectangleTool
from hexdesk.ui.tools.fog import FrameTool, HideTool, RevealTool, RumourTool
from hexdesk.ui.tools.label import LabelTool
from hexdesk.ui.tools.opening import CloseBrush, OpenBrush, OpenRoomTool, brush_width
from hexdesk.ui.tools.pins import PickTool, PinTool
from hexdesk.ui.tools.rooms import PolygonTool, RoomTool
from hexdesk.ui.tools.select import SelectTool
from hexdesk.ui.tools.site import SiteTool
from hexdesk.ui.tools.tool import Tool

_LABEL_SIZE = 6  # a plan's hexes are far smaller on the screen than a map's


def stand_ins(
    view: MapView,
    tools: Iterable[Tool],
    tell: Callable[[str], None],
    play: Callable[[Step], None],
) -> dict[Tool, Tool]:
    """For each tool whose key a plan has a use for, the tool that it then picks. In order."""
    session, usual, width = view.session, {type(tool): tool for tool in tools}, brush_width()
    label = LabelTool(session, view.texts_in)
    label.fields["size"].put(_LABEL_SIZE)
    on_plans: dict[type[Tool], Tool] = {
        SelectTool: PickTool(session, tell, play),
        SiteTool: PinTool(session, tell, play),
        RectangleTool: RoomTool(session, tell),
        LassoTool: PolygonTool(session, tell),
        LabelTool: label,
        RumourTool: OpenRoomTool(session, tell, play),
        RevealTool: OpenBrush(session, tell, width),
        HideTool: CloseBrush(session, tell, width),
        FrameTool: usual[FrameTool],
    }
    return {usual[kind]: tool for kind, tool in on_plans.items()}
