"""The parts of the map that the GM can export."""

from typing import NamedTuple

from hexdesk.export.extent import area_in, overlap
from hexdesk.grid.grid import Area
from hexdesk.ui.map.view import MapView
from hexdesk.ui.tools.selection import Selection


class Part(NamedTuple):
    title: str
    area: Area | None


def parts_of(selection: Selection, view: MapView) -> dict[str, Part]:
    """Columns and rows, which a players' version looks for on the players' own map."""
    grid = view.session.world.grid
    parts = {"whole": Part("The whole map", None)}
    if selection.shape:
        parts["selection"] = Part("The selection", grid.area_of(*grid.hexes(selection.cells)))
    if in_view := overlap(area_in(grid, view.camera.box), grid.area):
        parts["view"] = Part("What is in view", in_view)
    return parts
