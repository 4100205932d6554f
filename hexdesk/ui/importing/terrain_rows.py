"""The map's terrains as a table, in which every change is an undo step."""

from typing import Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QWidget

from hexdesk.base.limits import MAX_ELEVATION
from hexdesk.render.glyphs.swatch import terrain_swatch
from hexdesk.ui.session import Session
from hexdesk.ui.theme import picture_icon
from hexdesk.ui.widgets.fields import Choice, Number
from hexdesk.ui.widgets.tables import ROOT, Heading, Index, Role, Rows
from hexdesk.world.catalogue import stock_terrains
from hexdesk.world.things import Terrain

Flag = Qt.ItemFlag
_COLUMNS = {
    "name": Heading("Terrain", 230),
    "count": Heading("Hexes", 76),
    "look": Heading("Treat it as", 144),
    "height": Heading("Height", 84),
    "cost": Heading("Travel cost", 84),
    "difficult": Heading("Slow", 52),
    "water": Heading("Water", 52),
}
_FIELDS = list(_COLUMNS)
_FORMATS = {"count": "{:,}", "height": "{:,} ft", "cost": "× {:g}"}
_TICKED = ("difficult", "water")


class TerrainRows(Rows):
    """Those that are painted somewhere, the commonest first."""

    headings = tuple(_COLUMNS.values())

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self._counts: dict[int, int] = {}
        self._keys: list[int] = []
        self._icons: dict[Terrain, QIcon] = {}

    def refresh(self) -> None:
        self._counts, self._icons = self.session.world.terrain_counts(), {}
        keys = sorted(self._counts, key=lambda key: -self._counts[key])
        if keys == self._keys:
            self.dataChanged.emit(self.index(0, 0), self.index(len(keys) - 1, len(_FIELDS) - 1))
        else:
            self.beginResetModel()
            self._keys = keys
            self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._keys)

    def flags(self, index: Index) -> Qt.ItemFlag:
        field, flags = _FIELDS[index.column()], super().flags(index)
        if field in _TICKED:
            return flags | Flag.ItemIsUserCheckable
        return flags if field in ("name", "count") else flags | Flag.ItemIsEditable

    def data(self, index: Index, role: int = 0) -> Any:
        key, field = self._keys[index.row()], _FIELDS[index.column()]
        if (terrain := self.session.world.terrains.get(key)) is None:
            return None
        value = self._counts[key] if field == "count" else getattr(terrain, field)
        if field in _TICKED:
            state = Qt.CheckState.Checked if value else Qt.CheckState.Unchecked
            return state if role == Role.CheckStateRole else None
        if role == Role.DecorationRole and field == "name":
            return self._icon(terrain)
        if role == Role.DisplayRole and field == "look":
            return stock_terrains()[value].name if value in stock_terrains() else "Bare ground"
        if role == Role.DisplayRole:
            return _FORMATS.get(field, "{}").format(value)
        return value if role == Role.EditRole else None

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        key, field = self._keys[index.row()], _FIELDS[index.column()]
        terrains = self.session.world.terrains
        old = terrains[key]
        if field in _TICKED:
            value = Qt.CheckState(value) is Qt.CheckState.Checked
        if value == getattr(old, field):
            return False
        if field == "look":  # with all that goes with it: colour, height, cost and tables
            new = stock_terrains()[value].but(name=old.name, art=old.art, stocking=old.stocking)
        else:
            new = old.but(**{field: value})
        typed = ("terrain", key, field) if field in ("height", "cost") else None
        self.session.campaign.edit(f"change {old.name}", [terrains.put(key, new)], typed)
        return True

    def _icon(self, terrain: Terrain) -> QIcon:
        if terrain not in self._icons:
            world = self.session.world
            swatch = terrain_swatch(terrain, world.grid, 48, world.settings.style, world.pictures)
            self._icons[terrain] = picture_icon(swatch)
        return self._icons[terrain]


class TerrainCells(QStyledItemDelegate):
    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        field = _FIELDS[index.column()]
        editor: Choice | Number
        if field == "look":
            editor = Choice({look: terrain.name for look, terrain in stock_terrains().items()})
        elif field == "height":
            editor = Number(0, MAX_ELEVATION, step=50)
        else:
            editor = Number(0.1, 20, step=0.25, whole=False)
        editor.setAccessibleName(_COLUMNS[field].title)
        editor.setParent(parent)
        editor.edited.connect(lambda: editor.setProperty("touched", True))
        editor.edited.connect(lambda: self.commitData.emit(editor))  # a save may come next
        return editor

    def setEditorData(self, editor: Any, index: Index) -> None:
        editor.put(index.data(Role.EditRole))

    def setModelData(self, editor: Any, model: Any, index: Index) -> None:
        if editor.property("touched"):  # merely looking must not round a value or choose a look
            model.setData(index, editor.get(), Role.EditRole)
