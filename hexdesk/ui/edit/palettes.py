"""Pickers for terrain and for kinds of site."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap, QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from hexdesk.render.icons import terrain_swatch
from hexdesk.render.marker import site_badge
from hexdesk.ui.session import Session
from hexdesk.world.catalogue import site_kinds

_KEY = Qt.ItemDataRole.UserRole


def site_kind_icon(kind: str) -> QIcon:
    return QIcon(QPixmap.fromImage(site_badge(kind, 26, gm_only=False).image))


class _Palette(QListWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setIconSize(QSize(30, 30))
        self.setUniformItemSizes(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def chosen(self) -> Any:
        return self.currentItem().data(_KEY) if self.count() else 0

    def choose(self, key: object) -> None:
        for at in range(self.count()):
            if self.item(at).data(_KEY) == key:
                self.setCurrentRow(at)

    def _fill(self, items: Iterable[tuple[object, str, QIcon]]) -> None:
        self.clear()
        for key, name, icon in items:
            item = QListWidgetItem(icon, name)
            item.setData(_KEY, key)
            self.addItem(item)
        self.setCurrentRow(0)


class TerrainPalette(_Palette):
    def __init__(self, session: Session) -> None:
        super().__init__("Terrain")
        self._session = session
        self._listed: object = None
        session.replaced.connect(self._refresh)
        session.settled.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        world = self._session.world
        listed = world.terrains.ordered(), world.grid.orientation
        if self.isVisible() and listed != self._listed:
            self._listed, chosen = listed, self.chosen
            self._fill(
                (
                    key,
                    terrain.name,
                    QIcon(QPixmap.fromImage(terrain_swatch(terrain, world.grid, 60))),
                )
                for key, terrain in listed[0].items()
            )
            self.choose(chosen)


class SitePalette(_Palette):
    def __init__(self) -> None:
        super().__init__("Kind of site")

    def showEvent(self, event: QShowEvent) -> None:
        if not self.count():
            kinds = sorted(site_kinds().items(), key=lambda item: item[0] != "place")
            self._fill((key, kind.title, site_kind_icon(key)) for key, kind in kinds)
