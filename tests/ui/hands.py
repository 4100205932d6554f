"""A GM's hands: real clicks and keys on the real window."""

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QMessageBox,
)

from hexdesk.ui.tools.tool_palette import ToolPalette

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier


class Hands:
    def __init__(self, window):
        self.window = window
        self.focus()

    @property
    def dock(self):
        return self.window.dock

    @property
    def campaign(self):
        return self.window.session.campaign

    @property
    def world(self):
        return self.campaign.world

    @property
    def journey(self):
        return self.campaign.play.journey

    def hex(self, number):
        return self.world.grid.parse(number)

    def number(self, place):
        return self.world.grid.number(place)

    def settle(self):
        for _ in range(3):
            QApplication.processEvents()

    def focus(self, window=None):
        window = window or self.window
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # dialogs that have closed
        self.settle()
        window.activateWindow()
        assert QTest.qWaitForWindowActive(window)

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            target = QApplication.activePopupWidget() or QApplication.activeWindow()
            QTest.keyClick(
                target.focusWidget() or target, combination.key(), combination.keyboardModifiers()
            )
            self.settle()

    def type(self, text, into=None):
        if into:
            into.setFocus()
            into.selectAll()
        QTest.keyClicks(into or QApplication.focusWidget(), text)
        self.settle()

    def at(self, number, sextant=None):
        return self.window.map.position_of(self.hex(number), sextant).toPoint()

    def click_hex(self, number, sextant=None, modifier=PLAIN):
        QTest.mouseClick(self.window.map, LEFT, modifier, self.at(number, sextant))
        self.settle()

    def drag(self, *numbers, modifier=PLAIN, release=True):
        QTest.mousePress(self.window.map, LEFT, modifier, self.at(numbers[0]))
        for number in numbers[1:]:
            QTest.mouseMove(self.window.map, self.at(number))
        if release:
            self.release(numbers[-1], modifier)
        self.settle()

    def release(self, number, modifier=PLAIN):
        QTest.mouseRelease(self.window.map, LEFT, modifier, self.at(number))
        self.settle()

    def buttons(self, within=None):
        found = (within or self.window).findChildren(QAbstractButton)
        return [button for button in found if button.isVisible() and button.isEnabled()]

    def click(self, caption, within=None):
        """Click the one button whose caption, or else whose accessible name, starts so."""
        matches = [
            button
            for button in self.buttons(within)
            if " ".join((button.text() or button.accessibleName()).split()).startswith(caption)
        ]
        if len(matches) == 2 and matches[0] is self.dock.moves.next_step:
            del matches[0]  # the next step may be one that has a button of its own
        assert len(matches) == 1, [button.text() for button in self.buttons(within)]
        QTest.mouseClick(matches[0], LEFT, pos=QPoint(8, matches[0].height() // 2))
        self.settle()

    def choose(self, box, text, modifier=PLAIN):
        box = box.list if isinstance(box, ToolPalette) else box
        if isinstance(box, QComboBox):
            index = box.findText(text, Qt.MatchFlag.MatchStartsWith)
            assert index >= 0, text
            box.setCurrentIndex(index)
            box.activated.emit(index)
        else:
            item = box.findItems(text, Qt.MatchFlag.MatchExactly)[0]
            box.scrollToItem(item)
            QTest.mouseClick(box.viewport(), LEFT, modifier, box.visualItemRect(item).center())
        self.settle()

    def follow(self, prose, label):
        """Click a link or a die in rich text, at its place on the screen."""
        dock = vars(self.window).get("dock")  # without building it
        if dock and prose is dock.result:
            prose = self._part_of_result(label)
        elif dock and (tab := dock.tabs.indexOf(prose.parent())) >= 0:
            self.dock.tabs.setCurrentIndex(tab)
        self.settle()
        href = f"do:{[name for name, _ in prose.links].index(label)}"
        view, bar = prose.viewport(), prose.verticalScrollBar()
        for top in range(0, bar.maximum() + view.height(), view.height() // 2):
            bar.setValue(top)
            for y in range(2, view.height(), 5):
                for x in range(2, view.width(), 5):
                    if prose.anchorAt(QPoint(x, y)) == href == prose.anchorAt(QPoint(x + 3, y + 3)):
                        QTest.mouseClick(view, LEFT, pos=QPoint(x + 2, y + 2))
                        self.settle()
                        return
        raise AssertionError(f"{label} is nowhere on the page")

    def _part_of_result(self, label):
        """The page, the card of what waits, or the dice and reasons, which are opened for it."""
        dock = self.dock
        dock.tabs.setCurrentWidget(dock.result)
        for part in (dock.result, dock.waiting):
            if label in dict(part.links):
                return part
        dock.reasons.line.setChecked(True)
        return dock.reasons

    def menu(self, command):
        action = self.window.menus.actions[command]
        assert action.isEnabled()
        action.trigger()
        self.settle()

    def form(self, command):
        self.menu(command)
        dialog = QApplication.activeModalWidget()
        self.focus(dialog)
        return dialog

    def confirm(self, dialog):
        QTest.mouseClick(dialog.buttons.button(QDialogButtonBox.StandardButton.Ok), LEFT)
        self.settle()
        if not QApplication.activeModalWidget():
            self.focus()

    def expect(self, *answers):
        """Answer the next dialogs that block: with a file's path, or a message box's button."""
        remaining = list(answers)

        def answer():
            dialog = QApplication.activeModalWidget()
            reply = remaining[0]
            if not isinstance(dialog, QMessageBox if isinstance(reply, str) else QFileDialog):
                QTimer.singleShot(10, answer)
                return
            del remaining[0]
            if remaining:
                QTimer.singleShot(10, answer)
            if isinstance(dialog, QMessageBox):
                dialog.button(QMessageBox.StandardButton[reply]).click()
            else:
                dialog.findChild(QLineEdit, "fileNameEdit").setText(str(reply))
                dialog.accept()

        QTimer.singleShot(0, answer)

    def dismiss_problem(self):
        box = QApplication.activeModalWidget()
        words = box.text()
        box.close()
        self.focus()
        return words

    def roll(self, key, *faces):
        """Press a key with "Ask for every die" on, and type the physical rolls."""
        self.press(key)
        self.answer(*faces)

    def answer(self, *faces):
        for typed in faces:
            assert self.window.driver.wanted, f"nothing asks for {typed}"
            self.type(str(typed))
            self.press("Return")
        while self.window.driver.wanted:
            assert not self.dock.dice.typed.text(), self.dock.dice.question.text()
            self.press("Return")  # an empty answer lets hexdesk roll

    def hex_page(self):
        self.dock.tabs.setCurrentWidget(self.dock.hex_panel)
        return self.dock.hex_panel.prose.toPlainText()

    def result(self):
        """All that the dock says of the last step, with its dice and reasons opened."""
        dock = self.dock
        opened = dock.reasons.line.isChecked()
        dock.reasons.line.setChecked(True)
        parts = [part.toPlainText() for part in (dock.waiting, dock.result, dock.reasons)]
        dock.reasons.line.setChecked(opened)
        return "\n".join(parts)

    def projected(self):
        """The player window's pixels, once they have come to rest."""
        projector, players = self.window.projector, self.window.players
        assert players.isVisible()
        projector.finish_glide()
        for _ in range(500):
            image = players.grab().toImage()
            projector.finish_glide()
            if projector.settled:
                return image
        raise AssertionError("the picture never settles")

    def shown_sites(self):
        self.projected()
        return sorted(site.name for site in self.window.projector.view.map.world.sites.values())

    def shown_hexes(self):
        self.projected()
        return int((self.window.projector.view.map.levels > 0).sum())
