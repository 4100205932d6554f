"""The terrain editor: names, looks, own pictures, and what a terrain means at the table."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, count
from pathlib import Path
from typing import get_args

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QColorDialog, QListWidget, QListWidgetItem, QWidget

from hexdesk.base.errors import Refusal
from hexdesk.base.limits import MAX_ELEVATION, MAX_LAYER_ID
from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.grid import Area, Grid
from hexdesk.pictures.tile_folder import MOST_VARIANTS, TileFolder, read_tile_folder, trimmed
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.glyphs.swatch import terrain_swatch
from hexdesk.render.graphics.images import TILE_SIZE, decode
from hexdesk.render.renderer import MapRenderer
from hexdesk.render.scene import Scene
from hexdesk.rules.words import counted
from hexdesk.storage.room import check_room
from hexdesk.ui import theme
from hexdesk.ui.forms.dialog import FormDialog
from hexdesk.ui.forms.files import ask_for_folder, ask_for_picture, reporting
from hexdesk.ui.forms.long_work import in_background
from hexdesk.ui.forms.messages import show_problem
from hexdesk.ui.theme import picture_icon
from hexdesk.ui.widgets.basics import button, column, form, heading, label, panel, row, tip
from hexdesk.ui.widgets.fields import Check, Choice, Field, Line, Number
from hexdesk.world.catalogue import stock_terrains
from hexdesk.world.changes import Edit
from hexdesk.world.things import Family, MapSettings, Terrain, TileArt
from hexdesk.world.world import Layer, World

_KEY = Qt.ItemDataRole.UserRole


class _Patch(QWidget):
    """A few hexes of the terrain, as the map will draw them."""

    def __init__(self, world: World) -> None:
        super().__init__()
        self.world = world
        self.terrain: Terrain | None = None
        self.setMinimumSize(250, 250)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.terrain:
            grid = Grid.covering(self.world.grid, Area(1, 1, 3, 3))
            settings = MapSettings(style=self.world.settings.style)
            patch = World(grid, {1: self.terrain}, settings=settings, pictures=self.world.pictures)
            patch.layers[Layer.TERRAIN].fill(1)
            camera = Camera(0, 0, 1, self.width(), self.height(), self.devicePixelRatioF())
            scene = Scene(patch, numbers=False, desk=theme.current().window)
            with QPainter(self) as painter:
                MapRenderer(scene).paint(painter, camera.fitted(grid.box(), margin_px=16))


class TerrainsDialog(FormDialog):
    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, "Terrains")
        self.campaign, self.world = campaign, campaign.world
        self.terrains = self.world.terrains.ordered()
        self._painted = Counter(self.world.terrain_counts())
        self.list, self.patch, self.usage = QListWidget(), _Patch(self.world), label(role="muted")
        self.list.setAccessibleName("Terrains")
        self.list.setIconSize(QSize(28, 28))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        looks = {look: terrain.name for look, terrain in stock_terrains().items()}
        self.fields: dict[str, Field] = {
            "name": Line("Name"),
            "look": Choice({"none": "None", **looks}),
            "height": Number(0, MAX_ELEVATION, suffix=" ft", step=50),
            "cost": Number(0.1, 20, suffix=" × the time", step=0.25, whole=False),
            "family": Choice({family: family.capitalize() for family in get_args(Family)}),
            "difficult": Check("Slow at any pace, like swamp"),
            "wooded": Check("Has trees to climb"),
            "water": Check("Open water"),
            "drinkable": Check("Refills waterskins"),
        }
        self.art_fields = {
            "width": Number(0.2, 2, suffix=" × as wide", step=0.02, whole=False),
            "drop": Number(-0.5, 0.5, suffix=" hex down", step=0.02, whole=False),
        }
        self.colour = button("Choose…", self._choose_colour)
        self._no_art = button("Remove", lambda: self._store(art=None))
        self._remove = button("Delete", self._delete, "trash-2")
        self._remove.setToolTip(tip("Only a terrain that no hex has can be deleted"))
        for name, field in self.fields.items():
            field.edited.connect(lambda name=name: self._store(**{name: self.fields[name].get()}))
        for name, number in self.art_fields.items():
            number.setAccessibleName(f"Own pictures' {name}")
            number.edited.connect(self._fit_art)
        self.list.currentItemChanged.connect(lambda: self._show())
        for key in self.terrains:
            self._list(key)
        self.list.setCurrentRow(0)
        self._lay_out()

    def _lay_out(self) -> None:
        fields = self.fields
        add = button("Copy", self._copy, "plus", hint="A new terrain like this one")
        side = panel(column(self.list, row(add, self._remove)))
        side.setFixedWidth(210)
        sheet = form(
            ("Name", fields["name"]),
            ("Colour", self.colour),
            ("Glyphs", fields["look"]),
            ("Own pictures", row(button("Add…", self._add_picture), self._no_art)),
            ("", row(*self.art_fields.values())),
        )
        sheet.addRow(heading("At the table"))
        titles = {"height": "Height", "cost": "Travel cost", "family": "Built-in tables"}
        for name in ("height", "cost", "family", "difficult", "wooded", "water", "drinkable"):
            sheet.addRow(label(titles.get(name, "")), fields[name])
            fields[name].setAccessibleName(titles.get(name, ""))
        self.resize(900, 470)
        self.present(
            row(side, column(sheet, None), column(self.patch, self.usage, None), spacing=14),
            button("Add a folder of tiles…", self._add_folder),
        )

    @property
    def key(self) -> int:
        return int(self.list.currentItem().data(_KEY)) if self.list.currentItem() else 0

    def _list(self, key: int) -> None:
        item = QListWidgetItem(self.list)
        item.setData(_KEY, key)
        self._caption(item)

    def _caption(self, item: QListWidgetItem) -> None:
        terrain = self.terrains[item.data(_KEY)]
        item.setText(terrain.name)
        item.setIcon(
            picture_icon(
                terrain_swatch(
                    terrain, self.world.grid, 56, self.world.settings.style, self.world.pictures
                )
            )
        )

    def _show(self) -> None:
        if terrain := self.terrains.get(self.key):
            for name, field in self.fields.items():
                field.put(getattr(terrain, name))
            for name, number in self.art_fields.items():
                number.setEnabled(terrain.art is not None)
                number.put(getattr(terrain.art, name, TileArt.model_fields[name].default))
            swatch = QPixmap(16, 16)
            swatch.fill(QColor(terrain.colour))
            self.colour.setIcon(swatch)
            self._no_art.setEnabled(terrain.art is not None)
            self._remove.setEnabled(not self._painted[self.key])
            pictures = (
                f", {counted(len(terrain.art.pictures), 'own picture')}" if terrain.art else ""
            )
            self.usage.setText(f"On {counted(self._painted[self.key], 'hex', 'hexes')}{pictures}")
            self.patch.terrain = terrain
            self.patch.update()

    def _store(self, **changes: object) -> None:
        if self.key:
            self.terrains[self.key] = self.terrains[self.key].but(**changes)
            self._caption(self.list.currentItem())
            self._show()

    def _choose_colour(self) -> None:
        if self.key:
            colour = QColorDialog.getColor(QColor(self.terrains[self.key].colour), self)
            if colour.isValid():
                self._store(colour=colour.name())

    def _check_room(self, pictures: Iterable[bytes]) -> None:
        """With those that this form has added so far."""
        keys = [key for at in self.terrains.values() if at.art for key in at.art.pictures]
        check_room(self.campaign, [*pictures, *map(self.world.pictures.__getitem__, keys)])

    def _as_tile(self, picture: bytes) -> bytes:
        (tile,) = trimmed([decode(picture)], self.world.grid)
        self._check_room([tile])
        return tile

    def _add_picture(self) -> None:
        art = self.terrains[self.key].art if self.key else None
        if art and len(art.pictures) >= MOST_VARIANTS:
            self.complaint.setText(f"A terrain can have up to {MOST_VARIANTS} pictures.")
        elif self.key and (
            tile := ask_for_picture(self, "Choose a hex tile", TILE_SIZE, self._as_tile)
        ):
            pictures = *(art.pictures if art else ()), self.world.add_picture(tile)
            self._store(art=art.but(pictures=pictures) if art else TileArt(pictures=pictures))

    def _fit_art(self) -> None:
        if self.key and (art := self.terrains[self.key].art):
            self._store(art=art.but(**{name: at.get() for name, at in self.art_fields.items()}))

    def _add(self, terrain: Terrain) -> None:
        key = max([self.world.terrains.next_id() - 1, *self.terrains]) + 1
        if key <= MAX_LAYER_ID:
            taken = {other.name.casefold() for other in self.terrains.values()}
            names = chain([terrain.name], (f"{terrain.name} {at}" for at in count(2)))
            self.terrains[key] = terrain.but(
                name=next(at for at in names if at.casefold() not in taken)
            )
            self._list(key)
            self.list.setCurrentRow(self.list.count() - 1)

    def _copy(self) -> None:
        terrain = self.terrains.get(self.key) or next(iter(stock_terrains().values()))
        self._add(terrain)
        self.fields["name"].setFocus()

    def _delete(self) -> None:
        if key := self.key:
            self.list.takeItem(self.list.currentRow())
            del self.terrains[key]

    def _tiles_in(self, folder: Path) -> TileFolder:
        tiles = read_tile_folder(folder, self.world.grid)
        self._check_room(chain.from_iterable(pictures for _, pictures in tiles.terrains))
        return tiles

    def _add_folder(self) -> None:
        if folder := ask_for_folder(self, "Choose a folder of hex tiles"):
            with reporting(self, f"{folder.name} could not be used."):
                tiles = in_background(self, "Reading tiles…", lambda: self._tiles_in(folder))
                for terrain, pictures in tiles.terrains:
                    keys = tuple(map(self.world.add_picture, pictures))
                    self._add(terrain.but(art=TileArt(pictures=keys)))
                if tiles.skipped:
                    more = f"\nand {len(tiles.skipped) - 10} more" if tiles.skipped[10:] else ""
                    show_problem(
                        self, "Some pictures were left out.", "\n".join(tiles.skipped[:10]) + more
                    )

    def _edits(self) -> Iterator[Edit]:
        stored = self.world.terrains
        yield from (stored.remove(key) for key in list(stored) if key not in self.terrains)
        yield from (stored.put(key, terrain) for key, terrain in self.terrains.items())

    def holds_changes(self) -> bool:
        return self.terrains != self.world.terrains.ordered()

    def apply(self) -> None:
        # Pasting and hex keys find terrains by name.
        names = Counter(terrain.name.casefold() for terrain in self.terrains.values())
        for key, terrain in self.terrains.items():
            renamed = (
                key not in self.world.terrains or self.world.terrains[key].name != terrain.name
            )
            if renamed and names[terrain.name.casefold()] > 1:
                raise Refusal(f"two terrains are called {terrain.name}")
        self.campaign.edit("edit terrains", self._edits())
