"""Random keys, clicks and drags. It finds commands, dialogs and fields by looking at the window."""

from PySide6.QtCore import QPoint, QThread, QTimer
from PySide6.QtGui import QColor, QDesktopServices
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QColorDialog,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
)

from hexdesk.ui.rich_text.prose import Prose
from tests.ui.hands import LEFT, PLAIN, SHIFT

KEYS = [
    *"ABCDEFGHIJKLMNOPQRSTUVWXYZ123456[]",
    *["Space", "Escape", "Escape", "Return", "Delete", "Left", "Down", "Home"] * 2,
    *(f"Ctrl+{key}" for key in "ZZZY12DPACXV=-0"),
]
WORDS = ["0304", "2d6", "day 2", "<b>&", "[[0505]]", "1-3 Wolves", "0405 Toll house", "-", "7"]


class Monkey:
    def __init__(self, gm, rng, patch, folder=None):
        """It stays with the open campaign and prints nothing. It exports only into `folder`."""
        self.gm, self.rng, self.window = gm, rng, gm.window

        def choose_file(dialog):
            saving = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
            return int(folder is not None and saving and rng.random() < 0.3)

        patch.setattr(QFileDialog, "exec", choose_file)
        patch.setattr(
            QFileDialog, "selectedFiles", lambda at: [str(folder / f"out.{at.defaultSuffix()}")]
        )
        patch.setattr("ifaddr.get_adapters", list)  # so it has no network to share on
        patch.setattr(QPrintDialog, "exec", lambda _: 0)
        patch.setattr(QColorDialog, "getColor", lambda *_: QColor("#123456"))
        patch.setattr(QDesktopServices, "openUrl", lambda _: True)
        patch.setattr(self.window.documents, "may_close", lambda: False)
        self._level = 0
        self._unblock = QTimer(interval=1, timeout=self._answer)

    def _answer(self):
        """A dialog that blocks its caller is answered from inside its own event loop."""
        if QThread.currentThread().loopLevel() > self._level:
            self._choose()()

    def _one(self, *kinds):
        # Kept, since PySide disowns the children of a popup that Qt made along with its wrapper.
        self._within = within = self._front() or self.window
        found = [at for kind in kinds for at in within.findChildren(kind) if at.isVisible()]
        found = [at for at in found if at.isEnabled()]
        return self.rng.choice(found) if found else None

    def _front(self):
        dialogs = (at for at in self.window.findChildren(QDialog) if at.isVisible())
        blocker = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        return blocker or next(dialogs, None)

    def spot(self, widget=None):
        size = (widget or self.window.map).size()
        return QPoint(
            self.rng.randint(1, size.width() or 1), self.rng.randint(1, size.height() or 1)
        )

    def key(self):
        if QApplication.activeWindow():
            self.gm.press(self.rng.choice(KEYS))

    def click(self):
        QTest.mouseClick(self.window.map, LEFT, self.rng.choice([PLAIN, PLAIN, SHIFT]), self.spot())

    def double_click(self):
        QTest.mouseDClick(self.window.map, LEFT, pos=(spot := self.spot()))
        QTest.mouseRelease(self.window.map, LEFT, pos=spot)

    def drag(self):
        view = self.window.map
        QTest.mousePress(view, LEFT, pos=self.spot())
        for _ in range(self.rng.randrange(4)):
            QTest.mouseMove(view, self.spot())
            if self.rng.random() < 0.15:
                self.key()
        QTest.mouseRelease(view, LEFT, pos=self.spot())

    def button(self):
        if buttons := self.gm.buttons(self._front()):
            self.rng.choice(buttons).click()

    def choice(self):
        if (box := self._one(QComboBox)) and box.count():
            box.setCurrentIndex(self.rng.randrange(box.count()))
            box.activated.emit(box.currentIndex())

    def write(self):
        if field := self._one(QLineEdit, QPlainTextEdit):
            if not isinstance(field.parent(), QAbstractSpinBox):
                QTest.keyClicks(field, self.rng.choice(WORDS))
            else:
                field.parent().stepBy(self.rng.choice([-3, -1, 1, 3]))

    def pick(self):
        if view := self._one(QAbstractItemView, QTabBar):
            target = view if isinstance(view, QTabBar) else view.viewport()
            QTest.mouseClick(target, LEFT, pos=self.spot(target))

    def link(self):
        prose = self.rng.choice(self.gm.dock.findChildren(Prose))
        if prose.isVisible() and prose.links:
            self.rng.choice(prose.links)[1]()

    def command(self):
        actions = self.window.menus.actions
        actions[self.rng.choice(sorted(actions))].trigger()

    def leave_popup(self):
        popup = QApplication.activePopupWidget()
        if popup.actions():
            self.rng.choice(popup.actions()).trigger()
        popup.close()

    def _choose(self):
        fields = [self.button, self.choice, self.write, self.pick]
        if QApplication.activePopupWidget():
            return self.rng.choice([self.leave_popup, self.leave_popup, self.key, self.pick])
        if dialog := self._front():
            return self.rng.choice([*fields, dialog.accept, dialog.reject])
        if QApplication.activeWindow() is not self.window:
            self.gm.focus()
        if self.window.cover.covering:
            return self.rng.choice([self.window.cover.lift, self.button, self.key])
        habits = [
            self.key,
            self.click,
            self.double_click,
            self.drag,
            self.link,
            self.command,
            *fields,
        ]
        return self.rng.choices(habits, [12, 4, 1, 4, 2, 2, 4, 1, 1, 1])[0]

    def act(self):
        self._level = QThread.currentThread().loopLevel()
        self._unblock.start()
        try:
            self._choose()()
            self.gm.settle()
        finally:
            self._unblock.stop()

    def rest(self):
        """Close whatever is open, and stop whatever is under way."""
        while front := self._front():
            # A form that holds changes may refuse to close, but never to be cancelled.
            (front.reject if isinstance(front, QDialog) else front.close)()
        self.window.cover.lift()
        self.window.map.cancel_gesture()
        self.window.driver.stop()
        self.gm.focus()
