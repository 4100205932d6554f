"""A plan as a whole, in the inspector's place while no pin is selected."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QPushButton, QWidget

from hexdesk.rules.words import counted
from hexdesk.ui.session import Session
from hexdesk.ui.widgets.basics import button, column, heading, label
from hexdesk.world.plans import by_number, pin_title

_SHARED = "They get the opened part of your picture, with all that is drawn on it."
_SEPARATE = "They get the opened part of a picture of their own."


class PlanOverview(QWidget):
    """Lists the pins, and says which picture the players get."""

    command_wanted = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.counts, self.theirs = label(role="muted"), label(role="muted", wrap=True)
        self.pins = QListWidget()
        self.pins.setAccessibleName("Pins")
        self.pins.setMinimumHeight(260)
        self._share = button("Give them my picture again", self._share_picture, "undo-2")
        self._share.setProperty("role", "status")
        self.setLayout(
            column(
                label("The plan", "title"),
                self.counts,
                self.pins,
                self._entry("plan_picture", "image", "Replace the picture…"),
                self._entry("export", "map", "Export…"),
                heading("For the players"),
                self.theirs,
                self._entry("plan_players_picture", "monitor", "Choose a players' picture…"),
                self._share,
            )
        )
        for picked in (self.pins.itemClicked, self.pins.itemActivated):
            picked.connect(lambda item: session.select_site(item.data(Qt.ItemDataRole.UserRole)))

    def _entry(self, command: str, icon: str, caption: str) -> QPushButton:
        made = button(caption, partial(self.command_wanted.emit, command), icon)
        made.setProperty("role", "status")
        return made

    def refresh(self) -> None:
        world, backdrop = self._session.world, self._session.world.settings.backdrop
        pins, rooms = counted(len(world.sites), "pin"), counted(len(world.rooms), "room")
        self.counts.setText(f"{pins} and {rooms}")
        self.pins.clear()
        for key, pin in by_number(world).items():
            QListWidgetItem(pin_title(pin), self.pins).setData(Qt.ItemDataRole.UserRole, key)
        self.pins.setVisible(bool(world.sites))
        separate = backdrop is not None and backdrop.players_picture != backdrop.picture
        self.theirs.setText(_SEPARATE if separate else _SHARED)
        self._share.setVisible(separate)

    def _share_picture(self) -> None:
        world = self._session.world
        if backdrop := world.settings.backdrop:
            settings = world.settings.but(backdrop=backdrop.but(players_picture=backdrop.picture))
            self._session.campaign.edit("players' picture", [world.set_settings(settings)])
