"""hexdesk as the GM starts it, with faults planted wherever Qt calls Python.

Each fault keeps coming until the GM ignores it. Whatever loop it falls in, it must draw the
curtain, keep the work and be logged once. This prints a line for each that it gets through.
"""

import importlib
import itertools
import os
import pkgutil
import time
import traceback

from PySide6.QtCore import QSettings, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox, QProgressDialog

from hexdesk import ui
from hexdesk.storage.places import data_folder
from hexdesk.storage.recovery.folder import recover
from hexdesk.ui import app
from hexdesk.ui.files.documents import SAMPLE
from hexdesk.ui.forms import long_work
from hexdesk.ui.key.models import SiteRows
from hexdesk.ui.map.view import MapView
from hexdesk.ui.projector.window import PlayerWindow
from hexdesk.ui.safety.log import log_path
from hexdesk.ui.widgets.timers import deferred
from hexdesk.world.world import Layer
from tests.support import fingerprint
from tests.ui.hands import Hands

armed = {}  # the exception that a place raises


def spring(place):
    if place in armed:
        raise armed[place](f"at {time.time()}")


def plant(owner, name):
    sound = getattr(owner, name)

    def faulty(*arguments):
        spring((owner, name))
        return sound(*arguments)

    faulty.__annotations__ = sound.__annotations__
    setattr(owner, name, faulty)


def list_sites(window):
    window.key.search()
    window.key.panel.lists.sites.reset()


def click(window):
    QTest.mouseClick(window.map, Qt.MouseButton.MiddleButton)


PROVOCATIONS = {
    (MapView, "paintEvent"): lambda window: window.map.update(),
    (MapView, "resizeEvent"): lambda window: window.resize(window.width() + 1, 600),
    (MapView, "event"): lambda window: window.map.update(),
    (MapView, "mousePressEvent"): click,
    (PlayerWindow, "paintEvent"): lambda window: window.players.update(),
    (SiteRows, "data"): list_sites,
    (SiteRows, "rowCount"): list_sites,
    "timer": lambda window: deferred(window, 0, lambda: spring("timer")).start(),
}


def in_main_loop(window, provoke):
    provoke()


def under_grab(window, provoke):
    provoke()
    window.grab()
    window.players.grab()


def under_message_box(window, provoke):
    box = QMessageBox(window)
    deferred(box, 0, provoke).start()
    deferred(box, 20, box.accept).start()
    box.exec()


def under_progress(window, provoke):
    with long_work.progress(window, "Working…") as report:
        time.sleep(long_work.PATIENCE_S)
        report(0)
        assert window.findChildren(QProgressDialog)[-1].isVisible()
        for step in range(1, 4):
            provoke()
            report(step / 4)
            QApplication.processEvents()


LOOPS = (in_main_loop, under_grab, under_message_box, under_progress)


def until(condition):
    deadline = time.time() + 30
    while not condition():
        assert time.time() < deadline, armed
        yield


def ignoring(within):
    return next((at for at in Hands.buttons(None, within) if "Ignore" in at.text()), None)


def suffer(window, place, loop, number):
    """It yields to the main loop."""
    campaign, projector, banner = window.session.campaign, window.projector, window.banner

    def provoke():
        PROVOCATIONS[place](window)

    where = campaign.world.grid.parse("0505")
    campaign.edit("raise", [campaign.world.set_value(Layer.ELEVATION, where, number)])
    armed[place] = type(f"Planted{number}Error", (Exception,), {})
    loop(window, provoke)
    yield from until(lambda: projector.curtained and banner.isVisible())
    assert str(log_path()) in banner.message.text()
    (kept,) = data_folder("recovery").iterdir()
    assert fingerprint(recover(kept)) == fingerprint(campaign)

    projector.set_curtain(False)
    loop(window, provoke)
    yield from until(lambda: projector.curtained and ignoring(banner))
    ignoring(banner).click()
    projector.set_curtain(False)
    loop(window, provoke)
    yield from range(3)
    assert not projector.curtained and not banner.isVisible(), place
    assert log_path().read_text().count(f"{armed.pop(place).__name__}:") == 1


def suffer_at_the_welcome(window):
    """That screen hides the banner, so the message is in a box."""
    armed["timer"] = LookupError
    window.documents.welcome_wanted.emit()
    for caption in ("OK", "Ignore this fault"):
        PROVOCATIONS["timer"](window)
        yield from until(QApplication.activeModalWidget)
        box = QApplication.activeModalWidget()
        assert str(log_path()) in box.text()
        next(at for at in box.buttons() if caption in at.text()).click()
    PROVOCATIONS["timer"](window)
    yield from range(3)
    assert not QApplication.activeModalWidget()


def evening(window):
    for module in pkgutil.walk_packages(ui.__path__, "hexdesk.ui."):  # guarded as they come
        importlib.import_module(module.name)
    window.players.show()
    yield from range(5)
    for number, (place, loop) in enumerate(itertools.product(PROVOCATIONS, LOOPS), 1):
        yield from suffer(window, place, loop, number)
        print(place, loop.__name__, flush=True)
    yield from suffer_at_the_welcome(window)
    print("welcome", flush=True)


def main():
    def watch(window, watch=app.MainWindow.catch_faults):
        def go_on():
            try:
                next(steps)
            except StopIteration:
                os._exit(0)
            except Exception:
                traceback.print_exc()
                os._exit(1)
            again.start()

        watch(window)
        steps, again = evening(window), deferred(window, 1, go_on)
        again.start()

    for place in PROVOCATIONS.keys() - {"timer"}:
        plant(*place)
    settings = str(data_folder("logs") / "settings.ini")
    app.QSettings = lambda *_: QSettings(settings, QSettings.Format.IniFormat)
    app.MainWindow.catch_faults = watch
    app.launch(SAMPLE)


if __name__ == "__main__":
    main()
