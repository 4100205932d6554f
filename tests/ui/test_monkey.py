"""Random keys, clicks and drags on the real window. Any exception or Qt warning fails it."""

import os
import random

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QColorDialog, QComboBox, QFileDialog

from hexdesk.storage.reading import load_campaign
from hexdesk.storage.writing import members, save_campaign
from hexdesk.ui.documents import SAMPLE
from tests.ui.hands import LEFT, PLAIN, SHIFT

ACTIONS = int(os.environ.get("HEXDESK_MONKEY_ACTIONS", "250"))
SEEDS = int(os.environ.get("HEXDESK_MONKEY_SEEDS", "2"))
KEYS = [
    *"ABCDEFGHIJKLMNOPQRSTUVWXYZ123456[]",
    *["Space", "Escape", "Escape", "Return", "Delete", "Left", "Down", "Home"] * 2,
    *(f"Ctrl+{key}" for key in "ZZZY12DPACXV=-0"),
]
# These would swap the campaign for another.
LEFT_ALONE = {"new", "generate", "from_picture", "open", "quit", "welcome", "save", "save_as"}


class Monkey:
    def __init__(self, gm, rng):
        self.gm, self.rng, self.window = gm, rng, gm.window

    def spot(self):
        size = self.window.map.size()
        return QPoint(self.rng.randrange(1, size.width()), self.rng.randrange(1, size.height()))

    def key(self):
        self.gm.press(self.rng.choice(KEYS))

    def click(self):
        QTest.mouseClick(self.window.map, LEFT, self.rng.choice([PLAIN, PLAIN, SHIFT]), self.spot())

    def drag(self):
        view = self.window.map
        QTest.mousePress(view, LEFT, pos=self.spot())
        for _ in range(self.rng.randrange(4)):
            QTest.mouseMove(view, self.spot())
            if self.rng.random() < 0.15:
                self.key()
        QTest.mouseRelease(view, LEFT, pos=self.spot())

    def button(self):
        within = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        if buttons := self.gm.buttons(within):
            self.rng.choice(buttons).click()

    def choice(self):
        within = QApplication.activeModalWidget() or self.window
        boxes = [at for at in within.findChildren(QComboBox) if at.isVisible() and at.count()]
        if boxes:
            box = self.rng.choice(boxes)
            box.setCurrentIndex(self.rng.randrange(box.count()))
            box.activated.emit(box.currentIndex())

    def link(self):
        prose = self.rng.choice([self.gm.dock.result, self.gm.dock.hex_panel.prose])
        if prose.isVisible() and prose.links:
            self.rng.choice(prose.links)[1]()

    def command(self):
        self.window.menus.actions[
            self.rng.choice(sorted(self.window.menus.actions.keys() - LEFT_ALONE))
        ].trigger()

    def act(self):
        if popup := QApplication.activePopupWidget():
            if popup.actions():
                self.rng.choice(popup.actions()).trigger()
            popup.close()
        elif dialog := QApplication.activeModalWidget():
            self.rng.choice([self.button, self.choice, dialog.accept, dialog.reject])()
        else:
            if QApplication.activeWindow() is not self.window:
                self.gm.focus()
            habits = [self.key, self.click, self.drag, self.button, self.choice, self.link]
            self.rng.choices([*habits, self.command], [12, 4, 4, 4, 1, 2, 1])[0]()
        self.gm.settle()


@pytest.mark.parametrize("seed", range(SEEDS))
def test_whatever_is_done_can_be_saved_and_undone(launch, seed, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "exec", lambda _: 0)
    monkeypatch.setattr(QColorDialog, "getColor", lambda *_: QColor("#123456"))
    gm = launch(SAMPLE)
    campaign, start = gm.campaign, list(members(gm.campaign))
    monkey = Monkey(gm, random.Random(seed))
    for _ in range(ACTIONS):
        monkey.act()
    gm.window.map.cancel_gesture()
    gm.window.driver.stop()
    assert gm.campaign is campaign
    assert campaign.history.done

    save_campaign(campaign, tmp_path / "mess.hexdesk")
    assert list(members(load_campaign(tmp_path / "mess.hexdesk"))) == list(members(campaign))
    while campaign.undo():
        pass
    assert list(members(campaign)) == start
