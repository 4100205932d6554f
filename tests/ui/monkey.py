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
    def __init__(self, gm, rng, patch, folder=None, tell=lambda action: None):
        """It stays with the open campaign and prints nothing. It exports only into `folder`.

        `tell` is given the name of each input, just before it is made.
        """
        self.gm, self.rng, self.window, self._tell = gm, rng, gm.window, tell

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
        patch.setattr(self.window.documents.restorer, "_may_close", lambda: False)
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

    def _doing(self, action):
        front = self._front()
        self._tell(f"{front.windowTitle() or 'A menu'}: {action}" if front else action)

    def _with_tool(self, gesture):
        self._doing(f"{gesture} with the {self.window.toolbox.tool.title} tool")

    def spot(self, widget=None):
        size = (widget or self.window.map).size()
        return QPoint(
            self.rng.randint(1, size.width() or 1), self.rng.randint(1, size.height() or 1)
        )

    def key(self):
        if QApplication.activeWindow():
            self._doing(f"key {(key := self.rng.choice(KEYS))}")
            self.gm.press(key)

    def click(self):
        self._with_tool("click")
        QTest.mouseClick(self.window.map, LEFT, self.rng.choice([PLAIN, PLAIN, SHIFT]), self.spot())

    def double_click(self):
        self._with_tool("double click")
        QTest.mouseDClick(self.window.map, LEFT, pos=(spot := self.spot()))
        QTest.mouseRelease(self.window.map, LEFT, pos=spot)

    def drag(self):
        view = self.window.map
        self._with_tool("drag")
        QTest.mousePress(view, LEFT, pos=self.spot())
        for _ in range(self.rng.randrange(4)):
            self._with_tool("drag")
            QTest.mouseMove(view, self.spot())
            if self.rng.random() < 0.15:
                self.key()
        self._with_tool("drag")
        QTest.mouseRelease(view, LEFT, pos=self.spot())

    def button(self):
        if buttons := self.gm.buttons(self._front()):
            button = self.rng.choice(buttons)
            self._doing(f"button {button.text() or button.accessibleName()}")
            button.click()

    def choice(self):
        if (box := self._one(QComboBox)) and box.count():
            self._doing(f"choose {box.accessibleName()}")
            box.setCurrentIndex(self.rng.randrange(box.count()))
            box.activated.emit(box.currentIndex())

    def write(self):
        if field := self._one(QLineEdit, QPlainTextEdit):
            if not isinstance(field.parent(), QAbstractSpinBox):
                for letter in self.rng.choice(WORDS):
                    self._doing(f"type in {field.accessibleName()}")
                    QTest.keyClicks(field, letter)
            else:
                self._doing(f"step {field.parent().accessibleName()}")
                field.parent().stepBy(self.rng.choice([-3, -1, 1, 3]))

    def pick(self):
        if view := self._one(QAbstractItemView, QTabBar):
            target = view if isinstance(view, QTabBar) else view.viewport()
            self._doing(f"pick in {view.accessibleName() or 'tabs'}")
            QTest.mouseClick(target, LEFT, pos=self.spot(target))

    def link(self):
        prose = self.rng.choice(self.gm.dock.findChildren(Prose))
        if prose.isVisible() and prose.links:
            self._doing(f"link in {prose.accessibleName()}")
            self.rng.choice(prose.links)[1]()

    def command(self, name=None):
        actions = self.window.menus.actions
        name = name or self.rng.choice(sorted(actions))
        self._doing(f"command {name}")
        actions[name].trigger()

    def accept(self):
        self._doing("OK")
        if isinstance(front := self._front(), QDialog):
            front.accept()

    def reject(self):
        self._doing("Cancel")
        self._front().reject()

    def leave_popup(self):
        popup = QApplication.activePopupWidget()
        if popup.actions():
            action = self.rng.choice(popup.actions())
            self._doing(action.text())
            action.trigger()
        popup.close()

    def _choose(self):
        fields = [self.button, self.choice, self.write, self.pick]
        if QApplication.activePopupWidget():
            return self.rng.choice([self.leave_popup, self.leave_popup, self.key, self.pick])
        if self._front():
            return self.rng.choice([*fields, self.accept, self.reject])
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

    def act(self, habit=None):
        self._level = QThread.currentThread().loopLevel()
        self._unblock.start()
        try:
            (habit or self._choose())()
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
