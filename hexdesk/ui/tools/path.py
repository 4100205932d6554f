"""Draw roads and rivers from hex to hex, extend them and reroute them."""

from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from hexdesk.grid.hexes import Hex, line
from hexdesk.render.overlays.overlay import Overlay
from hexdesk.render.style.palette import GM_ONLY, ROAD_EDGE, STREAM
from hexdesk.ui.groups.choice import GroupChoice
from hexdesk.ui.session import Session
from hexdesk.ui.tools.tool import Pointer, Tool
from hexdesk.ui.widgets.basics import button, form, panel, row, tip
from hexdesk.ui.widgets.fields import Check, Choice, Line
from hexdesk.world.courses import drawn_on, lay_path, on_map, reroute, rerouted
from hexdesk.world.path_kinds import kind_fields, kind_names, own_kinds
from hexdesk.world.things import OwnKind, Path, PathKind


class _Grip(NamedTuple):
    """A hex of a path that is already there."""

    key: int
    hex: Hex
    at_end: bool


class PathTool(Tool):
    hint = (
        "Drag through hexes, or click from point to point. Drag a path's end to extend it, "
        "or its middle to reroute it; Shift starts a branch."
    )
    kinds: tuple[PathKind, ...]
    colour: str

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.kind, self.name = Choice(), Line("Name (optional)")
        self.kind.setAccessibleName("Kind")
        self.name.setToolTip(tip("It is written along the next path that you draw"))
        self.lines = (self.name,)
        own = button("Kinds…", self._edit_kinds, hint="Railways, walls and others of your own")
        self._kind_row = panel(row(self.kind, own, spacing=4))
        self._offered: dict[PathKind | OwnKind, str] = {}
        self._offer()
        session.settled.connect(self._offer)
        session.map_shown.connect(self._offer)
        self.gm_only = Check("GM-only")
        self.group = GroupChoice(rows := form(), self.gm_only).following(session)
        rows.addRow(self.gm_only)
        self._secrecy = panel(rows)
        self._run: list[Hex] = []
        self._grip: _Grip | None = None
        self._dragged = False
        self._anchor: Hex | None = None  # the last click of a line drawn from point to point
        self._branching = False  # that line was begun with Shift, and has no path of its own yet

    def options(self) -> list[QWidget]:
        return [self._kind_row, self.name, self._secrecy]

    def _offer(self) -> None:
        if (kinds := kind_names(self.session.world, self.kinds)) != self._offered:
            chosen, self._offered = self.kind.get(), kinds
            self.kind.offer(kinds)
            if isinstance(chosen, OwnKind):
                self._choose(chosen.id)

    def _choose(self, own_id: int) -> None:
        self.kind.put(own_kinds(self.session.world).get(own_id))

    def _edit_kinds(self) -> None:
        from hexdesk.ui.paths.kinds import PathKindsDialog

        chosen = self.kind.get()
        first = chosen.id if isinstance(chosen, OwnKind) else None
        PathKindsDialog(self.kind.window(), self.session.campaign, first).chosen.connect(
            self._choose
        )

    @property
    def waiting(self) -> bool:
        return self._anchor is not None

    def _grip_at(self, place: Hex) -> _Grip | None:
        """An end before a middle, and the newest path first."""
        grips, world = [], self.session.world
        for key, path in world.editable(world.paths.at(place)).items():
            at_end = place in (path.hexes[0], path.hexes[-1])
            # A secret way that leads on from a known one must stay a path of its own.
            alike = path.gm_only == self.gm_only.get()
            of_kind = (path.own or path.kind) == self.kind.get()
            if of_kind and (alike or not (at_end or self.gm_only.get())):
                grips.append(_Grip(key, place, at_end))
        return max(grips, key=lambda grip: (grip.at_end, grip.key), default=None)

    def grabs(self, pointer: Pointer) -> bool:
        return not (pointer.shift or self.waiting) and self._grip_at(pointer.hex) is not None

    def _leading_to(self, grip: _Grip) -> list[Hex]:
        hexes = list(self.session.world.paths[grip.key].hexes)
        return hexes if hexes[-1] == grip.hex else hexes[::-1]

    def press(self, pointer: Pointer) -> None:
        self._grip = grip = None if pointer.shift else self._grip_at(pointer.hex)
        self._run = self._leading_to(grip) if grip and grip.at_end else [pointer.hex]

    def drag(self, pointer: Pointer) -> None:
        self._dragged |= pointer.hex != self._run[-1]
        grip = self._grip
        settled = self._run.index(grip.hex) + 1 if grip and grip.hex in self._run else 0
        self._run = drawn_on(self._run, pointer.hex, settled)

    def release(self, pointer: Pointer) -> None:
        run, grip, dragged, anchor = self._run, self._grip, self._dragged, self._anchor
        self.cancel()
        if dragged and grip and not grip.at_end:
            edits = reroute(self.session.world, grip.key, grip.hex, pointer.hex)
            self.session.campaign.extend(f"reroute {self.kind.currentText().lower()}", edits)
        elif dragged:
            self._lay(run, grip)
        elif anchor != pointer.hex:
            if anchor:
                self._lay_leg(anchor, pointer.hex)
            self._anchor, self._branching = pointer.hex, pointer.shift and not anchor

    def _lay_leg(self, start: Hex, end: Hex) -> None:
        grip = None if self._branching else self._grip_at(start)
        if grip and grip.at_end:
            self._lay(self._leading_to(grip) + line(start, end)[1:], grip)
        else:
            self._lay(line(start, end), None)

    def _lay(self, run: list[Hex], grip: _Grip | None) -> None:
        world = self.session.world
        if grip:
            path = world.paths[grip.key]
            run = run if path.hexes[-1] == grip.hex else run[::-1]  # a river keeps its direction
        elif len(run) > 1:
            path = Path(**kind_fields(self.kind.get()), hexes=tuple(run), **self.group.values())
        else:
            return
        if name := self.name.get().strip():
            path = path.but(name=name, lettered=True)
            self.name.put("")
        edits = lay_path(world, grip.key if grip else None, path, on_map(world.grid, run))
        self.session.campaign.extend(path.kind_name.lower(), edits)

    def cancel(self) -> None:
        self._run, self._grip, self._dragged, self._anchor = [], None, False, None

    def preview(self, overlay: Overlay, pointer: Pointer) -> None:
        world, run, grip = self.session.world, self._run, self._grip
        if self._anchor and not self._dragged:
            run = line(self._anchor, pointer.hex)
        elif grip and not grip.at_end:
            run = list(rerouted(world, grip.key, grip.hex, pointer.hex))
        elif not run and self.grabs(pointer) and (grip := self._grip_at(pointer.hex)):
            run = self._leading_to(grip)
        colour = GM_ONLY if self.gm_only.get() else self.colour
        overlay.trail(run, colour, 4 if self._run or self._anchor else 2)
        if run:
            overlay.dot(world.grid.centre(*pointer.hex), colour, 6)
        super().preview(overlay, pointer)


class RoadTool(PathTool):
    title, icon, key = "Road", "route", "R"
    kinds, colour = (PathKind.ROAD, PathKind.TRAIL, PathKind.BORDER), ROAD_EDGE


class RiverTool(PathTool):
    title, icon, key = "River", "waves", "W"
    kinds, colour = (PathKind.RIVER, PathKind.CANYON), STREAM
