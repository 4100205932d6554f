"""Which screen the player window is on, and keeping the GM's window off it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSettings, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence, QScreen, QShortcut
from PySide6.QtWidgets import QApplication, QWidget

from hexdesk.ui.projector.awake import DisplayHold
from hexdesk.ui.projector.window import PlayerWindow
from hexdesk.ui.widgets.timers import deferred

_SCREEN, _FULL, _GEOMETRY = "players/screen", "players/full_screen", "players/geometry"
MAYBE_MIRRORED = (
    "There is no separate screen. If a projector or TV mirrors this one, the table sees your map "
    "too: set the system to extend the desktop."
)


def screen_title(screen: QScreen) -> str:
    size = screen.size() * screen.devicePixelRatio()
    return f"{screen.name() or 'Screen'} ({size.width()} × {size.height()})"


class Screens(QObject):
    """A screen is *the projector* while the player window fills it and the GM works on another."""

    changed = Signal()
    told = Signal(str)
    maybe_mirrored = Signal()

    def __init__(self, gm: QWidget, players: PlayerWindow, settings: QSettings) -> None:
        super().__init__(gm)
        self.gm, self.players, self.settings = gm, players, settings
        self.projector: QScreen | None = None
        self._awaited = ""  # the name of a projector that was unplugged while in use
        self.awake = DisplayHold(self)
        self.changed.connect(lambda: self.awake.switch(players.isVisible()))
        self._after_move = deferred(self, 100, self._guard)
        # With only the projector left, the GM's window stays hidden behind it until Escape.
        self._way_back = QShortcut(QKeySequence("Esc"), gm)
        self._way_back.activated.connect(self.close)
        self._way_back.setEnabled(False)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenAdded.connect(self._added)
        application.screenRemoved.connect(self._removed)
        for screen in QGuiApplication.screens():
            screen.geometryChanged.connect(self._refit)
        players.closed.connect(self.close)
        players.escaped.connect(self._escape)
        players.double_clicked.connect(self._toggle_full_screen)

    def watch_gm_window(self) -> None:
        """Call before the GM's window is first shown."""
        remembered = self._named(str(self.settings.value(_SCREEN, "")))
        if remembered and self._holds_gm(remembered):
            self._move_gm_off(remembered)
        self.gm.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Move:
            self._after_move.start()
        return False

    def _holds_gm(self, screen: QScreen) -> bool:
        return screen.geometry().contains(self.gm.geometry().center())

    def _named(self, name: str) -> QScreen | None:
        return next((at for at in QGuiApplication.screens() if name and at.name() == name), None)

    def other_screens(self) -> list[QScreen]:
        """A mirror of the GM's screen lies at the same place, and is not another."""
        mine = self.gm.screen().geometry()
        return [at for at in QGuiApplication.screens() if not at.geometry().intersects(mine)]

    @property
    def covering(self) -> bool:
        """Is the GM's own screen given over to the players?"""
        return self.players.isVisible() and self.players.filling and self.projector is None

    def choices(self) -> list[tuple[str, Callable[[], object]]]:
        return [
            *(
                (f"Full screen on {screen_title(at)}", partial(self.project_on, at))
                for at in self.other_screens()
            ),
            ("In a plain window, to share in a call", self.open_plain),
            ("Full screen here, for the players only (Esc ends it)", self.cover_this_screen),
        ]

    def toggle(self) -> None:
        if self.players.isVisible():
            self.close()
            return
        others = self.other_screens()
        if others and self.settings.value(_FULL, True, bool):
            remembered = self._named(str(self.settings.value(_SCREEN, "")))
            self.project_on(remembered if remembered and remembered in others else others[0])
        elif not others and self._has_mirror():
            self.cover_this_screen()
            self.maybe_mirrored.emit()
        else:
            self._show_plain()
            self._mention_mirror()

    def _has_mirror(self) -> bool:
        mine = self.gm.screen().geometry()
        return sum(at.geometry().intersects(mine) for at in QGuiApplication.screens()) > 1

    def _mention_mirror(self) -> None:
        """Windows and macOS report mirrored displays as one screen, so one screen is enough."""
        if not self.other_screens():
            self.maybe_mirrored.emit()

    def project_on(self, screen: QScreen) -> None:
        self.settings.setValue(_SCREEN, screen.name())
        self.settings.setValue(_FULL, True)
        self._fill(screen, dedicated=True)
        self.gm.activateWindow()

    def cover_this_screen(self) -> None:
        """The players-only view for a table with one screen. Escape ends it."""
        self._fill(self.gm.screen(), dedicated=False)
        self.players.activateWindow()

    def open_plain(self) -> None:
        self.settings.setValue(_FULL, False)
        self._show_plain()
        self._mention_mirror()

    def _fill(self, screen: QScreen, *, dedicated: bool) -> None:
        self._put_away()
        self.projector = screen if dedicated else None
        self.players.fill(screen, dedicated=dedicated)
        self.changed.emit()

    def _refit(self) -> None:
        """A screen has a new resolution, or a new place on the desktop."""
        self.players.refit((self.projector or self.players.screen()).geometry())

    def _show_plain(self) -> None:
        self._put_away()
        self.players.make_plain()
        geometry = self.settings.value(_GEOMETRY)
        if not (geometry and self.players.restoreGeometry(geometry)):  # type: ignore[arg-type]
            room = self.gm.screen().availableGeometry()
            self.players.resize(room.size() * 0.4)  # between the banner and the party's buttons
            self.players.move(room.left() + 24, room.top() + room.height() * 2 // 5)
        self.players.showNormal()
        self.changed.emit()

    def _put_away(self) -> None:
        if self.players.isVisible() and not self.players.filling:
            self.settings.setValue(_GEOMETRY, self.players.saveGeometry())
        self.players.hide()
        self.players.setWindowState(Qt.WindowState.WindowNoState)
        self.projector, self._awaited = None, ""
        self._way_back.setEnabled(False)

    def close(self) -> None:
        self._put_away()
        self.changed.emit()

    def _escape(self) -> None:
        projector = self.players.projector
        if projector.shot.card or projector.shot.pointed:
            projector.put_away()
        elif projector.landscape:
            projector.dismissed.emit()
        elif self.players.filling:
            self.close()
            self.gm.activateWindow()

    def _toggle_full_screen(self) -> None:
        if self.players.filling:
            if self.projector not in self.other_screens():
                self._show_plain()
        elif self.players.screen() in self.other_screens():
            self.project_on(self.players.screen())
        else:
            self.cover_this_screen()

    def _added(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self._refit)
        if self._awaited and screen.name() == self._awaited:
            # The system may put windows back on a screen that returns.
            if self._holds_gm(screen):
                self._move_gm_off(screen)
            if screen in self.other_screens():
                self.project_on(screen)
                self.told.emit("The projector is back, and shows the players' map again.")
        self._guard()
        self.changed.emit()

    def _removed(self, screen: QScreen) -> None:
        if screen is self.projector:
            # Left open, it would be moved onto the GM's own screen and cover it.
            name = screen.name()
            self._put_away()
            self._awaited = name
            self.told.emit("The projector was unplugged. The players' map returns with it.")
        self._guard()
        self.changed.emit()

    def _guard(self) -> None:
        """The GM's window must not stay on the projector, whoever put it there."""
        projector = self.projector
        if projector is None:
            return
        stranded = QGuiApplication.screens() == [projector]
        if stranded or self._holds_gm(projector):
            for window in QApplication.topLevelWidgets():
                if window.windowType() in (Qt.WindowType.Popup, Qt.WindowType.ToolTip):
                    window.hide()
            self.players.raise_()
            self._move_gm_off(projector)
        self._way_back.setEnabled(stranded)

    def _move_gm_off(self, screen: QScreen) -> None:
        others = [at for at in QGuiApplication.screens() if at is not screen]
        if others:
            room, state = others[0].availableGeometry(), self.gm.windowState()
            self.gm.setWindowState(Qt.WindowState.WindowNoState)
            self.gm.setScreen(others[0])
            self.gm.resize(self.gm.size().boundedTo(room.size()))
            self.gm.move(room.topLeft())
            self.gm.setWindowState(state)
