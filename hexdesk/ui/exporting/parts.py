"""The parts of the map that the GM can export."""

from typing import TYPE_CHECKING, NamedTuple

from hexdesk.export.extent import area_in, overlap
from hexdesk.grid.grid import Area

if TYPE_CHECKING:
    from hexdesk.ui.main_window import MainWindow


class Part(NamedTuple):
    title: str
    area: Area | None


def parts_of(window: "MainWindow") -> dict[str, Part]:
    """Columns and rows, which a players' version looks for on the players' own map."""
    grid, selection = window.session.world.grid, window.toolbox.selection
    parts = {"whole": Part("The whole map", None)}
    if selection.shape:
        parts["selection"] = Part("The selection", grid.area_of(*grid.hexes(selection.cells)))
    if in_view := overlap(area_in(grid, window.map.camera.box), grid.area):
        parts["view"] = Part("What is in view", in_view)
    return parts
