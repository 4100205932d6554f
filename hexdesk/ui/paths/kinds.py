"""The GM's own kinds of path, in a form."""

from collections import Counter
from functools import partial
from itertools import count
from typing import get_args

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QListWidget, QMenu, QWidget

from hexdesk.base.limits import MAX_NAME, MAX_PATH_KINDS
from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.grid import Area, Grid
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene
from hexdesk.rules.words import counted
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.widgets.basics import button, column, form, heading, label, panel, row, tip
from hexdesk.ui.widgets.colour_well import ColourWell
from hexdesk.ui.widgets.fields import Choice, Field, Line, Number
from hexdesk.world.catalogue import stock_terrains
from hexdesk.world.path_kinds import EXAMPLES, edit_own_kinds, kind_fields, new_kind, own_kinds
from hexdesk.world.things import LinePattern, MapSettings, OwnKind, Path, PathKind
from hexdesk.world.world import Layer, World

_COUNTS_AS = {
    PathKind.BORDER: "Nothing",
    PathKind.ROAD: "A road",
    PathKind.TRAIL: "A trail",
    PathKind.RIVER: "A river",
}
_HINTS = {
    "counts_as": "Each game applies its rules for that: not getting lost, carts, boats, water",
    "along": "Multiplies the time of a move that follows it, in every game",
    "across": "Multiplies the time to enter one of its hexes by no road, trail or river",
}
_PREVIEW_ZOOM = 34


class _Preview(QWidget):
    """A stretch of the kind over three terrains, as the map will draw it."""

    def __init__(self, settings: MapSettings) -> None:
        super().__init__()
        self._settings = MapSettings(style=settings.style)
        self.kind: OwnKind | None = None
        self.setFixedHeight(120)

    def paintEvent(self, event: QPaintEvent) -> None:
        grid, stock = Grid.covering(Grid(columns=1, rows=1), Area(1, 1, 21, 7)), stock_terrains()
        terrains = {1: stock["plains"], 2: stock["forest"], 3: stock["ocean"]}
        hexes = tuple(grid.hex(at, 4) for at in range(1, 22))
        paths = {1: Path(hexes=hexes, **kind_fields(self.kind))} if self.kind else {}
        world = World(grid, terrains, paths=paths, settings=self._settings)
        for key, first in ((1, 0), (2, 10), (3, 13)):
            world.layers[Layer.TERRAIN][:, first:] = key
        x, y = np.mean([grid.centre(*at) for at in hexes[10:12]], axis=0).tolist()
        camera = Camera(x, y, _PREVIEW_ZOOM, self.width(), self.height(), self.devicePixelRatioF())
        with QPainter(self) as painter:
            MapRenderer(Scene(world, numbers=False)).paint(painter, camera)


class PathKindsDialog(FormDialog):
    """Edits a copy of the list. OK makes it one undo step."""

    chosen = Signal(object)  # the id of the kind that was showing

    def __init__(self, parent: QWidget, campaign: Campaign, first: int | None = None) -> None:
        super().__init__(parent, "Kinds of path")
        self.campaign, world = campaign, campaign.world
        self.kinds = list(own_kinds(world).values())
        self._before = list(self.kinds)
        self._drawn = Counter(path.own.id for path in world.paths.values() if path.own)
        self.list, self._preview = QListWidget(), _Preview(world.settings)
        self.list.setAccessibleName("Kinds of path")
        self.name, self.colour = Line("Name"), ColourWell("Colour")
        self.name.setMaxLength(MAX_NAME)
        self.colour.usual = Scene(world).style.ink
        self.fields: dict[str, Field | ColourWell] = {
            "name": self.name,
            "line": Choice({line: line.capitalize() for line in get_args(LinePattern)}),
            "width": Number(0.25, 4, suffix=" × a road", step=0.25, whole=False),
            "colour": self.colour,
            "counts_as": Choice(_COUNTS_AS),
            "along": Number(0.05, 20, suffix=" × the time", step=0.05, whole=False),
            "across": Number(1, 20, suffix=" × the time", step=0.5, whole=False),
        }
        for name, field in self.fields.items():
            field.edited.connect(self._store)
            field.setToolTip(tip(_HINTS[name]) if name in _HINTS else "")
        self._add, menu = button("Add", lambda: None, "plus"), QMenu(self)
        for name in (*EXAMPLES, "Another kind"):
            menu.addAction(name, partial(self.add, name))
        self._add.setMenu(menu)
        self._remove, self._warning = (
            button("Delete", self.delete, "trash-2"),
            label(role="warning"),
        )
        self._lay_out()
        self.list.addItems([kind.name for kind in self.kinds])
        self.list.currentRowChanged.connect(lambda: self._show())
        ids = [kind.id for kind in self.kinds]
        self.list.setCurrentRow(ids.index(first) if first in ids else 0)
        self._show()

    def _lay_out(self) -> None:
        side, fields = panel(column(self.list, row(self._add, self._remove))), self.fields
        side.setFixedWidth(210)
        look = form(*((at.capitalize(), fields[at]) for at in ("name", "line", "width", "colour")))
        travel = form(
            ("Counts as", fields["counts_as"]),
            ("Following it takes", fields["along"]),
            ("Crossing it takes", fields["across"]),
        )
        sheets = column(heading("Look"), look, None), column(heading("Travel"), travel, None)
        self._details = panel(row(*sheets, spacing=18))
        self._empty = label("Add a railway, a wall, a sea lane or any line of your own.", "muted")
        self.resize(800, 380)
        details = column(self._preview, self._empty, self._details, None, self._warning, spacing=10)
        self.present(row(side, details, spacing=14))

    @property
    def kind(self) -> OwnKind | None:
        return self.kinds[at] if (at := self.list.currentRow()) >= 0 else None

    def _show(self) -> None:
        if kind := self.kind:
            for name, field in self.fields.items():
                field.put(getattr(kind, name))
        self._details.setVisible(kind is not None)
        self._empty.setVisible(kind is None)
        self._remove.setEnabled(kind is not None)
        self._add.setEnabled(len(self.kinds) < MAX_PATH_KINDS)
        lost = self._drawn.total() - sum(self._drawn[kept.id] for kept in self.kinds)
        self._warning.setText(f"OK also deletes {counted(lost, 'path')}." if lost else "")
        self._draw()

    def _draw(self) -> None:
        self._preview.kind = self.kind
        self._preview.update()

    def _store(self) -> None:
        if kind := self.kind:
            values = {name: field.get() for name, field in self.fields.items()}
            values["name"] = self.name.get().strip() or kind.name
            self.kinds[self.list.currentRow()] = kind = kind.but(**values)
            self.list.currentItem().setText(kind.name)
            self._draw()

    def add(self, example: str) -> None:
        taken = {kind.name.casefold() for kind in self.kinds}
        names = (f"{example} {at}" if at > 1 else example for at in count(1))
        name = next(name for name in names if name.casefold() not in taken)
        self.kinds.append(new_kind(example).but(name=name))
        self.list.addItem(name)
        self.list.setCurrentRow(len(self.kinds) - 1)
        self.name.setFocus()
        self.name.selectAll()

    def delete(self) -> None:
        at = self.list.currentRow()
        self.list.takeItem(at)
        del self.kinds[at]
        self._show()

    def holds_changes(self) -> bool:
        return self.kinds != self._before

    def apply(self) -> None:
        campaign = self.campaign
        edits = edit_own_kinds(campaign.maps, campaign.worlds, campaign.map_id, self.kinds)
        campaign.edit("edit kinds of path", edits)
        if self.kind:
            self.chosen.emit(self.kind.id)
