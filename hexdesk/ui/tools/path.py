"""Draw roads and rivers from hex to hex."""

from PySide6.QtWidgets import QWidget

from hexdesk.grid.hexes import Hex, line
from hexdesk.render.overlays import Overlay
from hexdesk.render.palette import GM_ONLY, ROAD_EDGE, STREAM
from hexdesk.ui.session import Session
from hexdesk.ui.tools.tool import Pointer, Tool
from hexdesk.ui.widgets.fields import Check, Choice
from hexdesk.world.things import Path, PathKind


class PathTool(Tool):
    hint = "Drag through hexes, or click from point to point. Esc ends a line."
    kinds: tuple[PathKind, ...]
    colour: str

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.kind = Choice({kind: kind.capitalize() for kind in self.kinds})
        self.kind.setAccessibleName("Kind")
        self.gm_only = Check("GM-only")
        self._run: list[Hex] = []
        self._anchor: Hex | None = None  # the last click of a line drawn from point to point

    def options(self) -> list[QWidget]:
        return [self.kind, self.gm_only]

    def press(self, pointer: Pointer) -> None:
        self._run = [pointer.hex]

    def drag(self, pointer: Pointer) -> None:
        for place in line(self._run[-1], pointer.hex)[1:]:
            # Going back undoes a step, and cutting a corner leaves out the hex that was clipped.
            if len(self._run) > 1 and self._run[-2].distance(place) <= 1:
                self._run.pop()
            if place != self._run[-1]:
                self._run.append(place)

    def release(self, pointer: Pointer) -> None:
        run, anchor = self._run, self._anchor
        self.cancel()
        if len(run) == 1 and anchor != pointer.hex:
            run, self._anchor = line(anchor or pointer.hex, pointer.hex), pointer.hex
        world = self.session.world
        on_map = [at for at, place in enumerate(run) if world.grid.contains(place)]
        # One hex past the edge is kept, so that the path runs off the map.
        if on_map and len(run := run[max(on_map[0] - 1, 0) : on_map[-1] + 2]) > 1:
            path = Path(kind=self.kind.get(), hexes=tuple(run), gm_only=self.gm_only.get())
            self.session.campaign.extend(path.kind, [world.paths.put(world.paths.next_id(), path)])

    def cancel(self) -> None:
        self._run, self._anchor = [], None

    def preview(self, overlay: Overlay, pointer: Pointer) -> None:
        run = line(self._anchor, pointer.hex) if self._anchor and len(self._run) < 2 else self._run
        overlay.trail(run, GM_ONLY if self.gm_only.get() else self.colour, 4)
        super().preview(overlay, pointer)


class RoadTool(PathTool):
    title, icon, key = "Road", "route", "R"
    kinds, colour = (PathKind.ROAD, PathKind.TRAIL, PathKind.BORDER), ROAD_EDGE


class RiverTool(PathTool):
    title, icon, key = "River", "waves", "W"
    kinds, colour = (PathKind.RIVER, PathKind.CANYON), STREAM
