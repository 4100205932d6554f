"""Fitting the players' tabletop frame to what they know now, and telling the GM what moves."""

from typing import NamedTuple

from hexdesk.export.extent import shown_area
from hexdesk.export.job import Options
from hexdesk.render.scene import Scene
from hexdesk.rules.words import listed
from hexdesk.sight.frame import TabletopFrame


class FittedFrame(NamedTuple):
    """The options with the frame as their area. `frame` is None if there is none to remember."""

    options: Options
    frame: TabletopFrame | None = None
    remarks: tuple[str, ...] = ()


def framing(
    scene: Scene, options: Options, kept: TabletopFrame | None, wanted: TabletopFrame | None = None
) -> FittedFrame:
    """`kept` is the campaign's frame, and `wanted` one that the GM has chosen in its place."""
    knows_something = scene.world.sites or (scene.levels is not None and scene.world.terrains)
    if not (scene.for_players and knows_something) or options.area or scene.is_plan:
        return FittedFrame(options)
    known, grid = shown_area(scene), scene.world.grid
    start = wanted or kept or TabletopFrame.around(grid, grid.hex(known.left, known.top))
    frame, remarks = start.holding(known), []
    if kept and (kept.exported or start.area == kept.area) and frame.area != kept.area:
        remarks.append(_change(kept, frame))
    if frame.area.shared_with(known) != known:
        remarks.append("Some of what they know lies outside the frame.")
    return FittedFrame(options.but(area=frame.area), frame, tuple(remarks))


def _change(old: TabletopFrame, new: TabletopFrame) -> str:
    across, down = old.area.left - new.area.left, old.area.top - new.area.top
    if across % 2 or down % 2:  # shifted and unshifted lines have changed places
        return "The frame is a new one. In a scene made before, place the tokens anew."
    moves = [
        f"{abs(count)} {lines} {ways[count > 0]}"
        for count, lines, ways in (
            (across, "columns", ("left", "right")),
            (down, "rows", ("up", "down")),
        )
        if count
    ]
    tokens = f"move every token {listed(moves)}" if moves else "leave the tokens where they are"
    since = "it was saved" if old.exported else "their map began"
    return f"The frame has changed since {since}. In a scene made before, {tokens}."
