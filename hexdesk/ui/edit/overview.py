"""The map as a whole, in the inspector's place while no hex is selected."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from hexdesk.rules.words import counted
from hexdesk.ui.session import Session
from hexdesk.ui.widgets.basics import button, column, form, heading, label
from hexdesk.ui.widgets.fields import Choice, Line
from hexdesk.world.styles import STYLES


class Overview(QWidget):
    command_wanted = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.title, self.map_style = (
            Line("Untitled"),
            Choice(STYLES | {"adjust_style": "Your own…"}),
        )
        self._extent, self._sites = self._entry("setup", "frame"), self._entry("key", "book-marked")
        entries = column(
            self._extent,
            self._sites,
            self._entry("stock", "dices", "Stock with sites and people…"),
            self._entry("terrains", "mountain", "Terrains…"),
            self._entry("tables", "table", "Random tables…"),
            heading("Bring in, send out"),
            self._entry("merge", "clipboard-paste", "Merge hex key…"),
            self._entry("backdrop", "image", "Picture under the map…"),
            self._entry("export", "map", "Export…"),
            spacing=2,
        )
        self.setLayout(
            column(
                label("The map", "title"),
                label("Click a hex to see its sites and notes.", "muted", wrap=True),
                form(("Title", self.title), ("Style", self.map_style)),
                entries,
                spacing=10,
            )
        )
        self.title.edited.connect(self._write_title)
        self.map_style.edited.connect(self._choose_style)

    def _entry(self, command: str, icon: str, caption: str = "") -> QPushButton:
        made = button(caption, partial(self.command_wanted.emit, command), icon)
        made.setProperty("role", "status")
        return made

    def refresh(self) -> None:
        world = self._session.world
        grid, miles = world.grid, counted(world.settings.miles_per_hex, "mile")
        self.title.put(world.settings.title)
        self.title.setPlaceholderText(self._session.campaign.maps[world.id].name or "Untitled")
        style = world.settings.style
        self.map_style.put(style if isinstance(style, str) else "adjust_style")
        self._extent.setText(f"{grid.columns:,} × {grid.rows:,} hexes of {miles}…")
        self._sites.setText(f"Key: {counted(len(world.sites), 'site')}")

    def _choose_style(self) -> None:
        self.command_wanted.emit(self.map_style.get())
        self.refresh()  # the form may yet be cancelled

    def _write_title(self) -> None:
        world = self._session.world
        retitled = world.set_settings(world.settings.but(title=self.title.get()))
        self._session.campaign.edit("map title", [retitled], "map title")
