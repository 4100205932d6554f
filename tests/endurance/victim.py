"""hexdesk as the GM starts it, with a monkey at the keys, until `kills.py` kills it.

It takes back whatever work it is offered, and then prints each state that the campaign reaches.
"""

import hashlib
import os
import random
import sys
import time
from pathlib import Path

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from hexdesk.storage.format.packing import campaign_members
from hexdesk.storage.recovery.autosave import Autosave
from hexdesk.ui import app
from hexdesk.ui.widgets.timers import deferred
from hexdesk.world.world import Layer
from tests.support import random_hex, wander
from tests.ui.hands import Hands
from tests.ui.monkey import Monkey


def state_of(campaign):
    total = hashlib.sha256()
    for name, data in campaign_members(campaign):
        total.update(name.encode() + (data.encode() if isinstance(data, str) else data))
    return total.hexdigest()[:16]


def say(kind, campaign, state=None):
    when, state = time.time(), state or state_of(campaign)
    os.write(1, f"{when} {kind} {state}\n".encode())
    return state


def restore(window):
    if offer := QApplication.activeModalWidget():
        buttons = Hands.buttons(None, offer)
        (button,) = (at for at in buttons if at.text() == "Restore")
        button.click()
        assert window.projector.curtained
        assert window.session.campaign.modified
        window.projector.set_curtain(False)
    say("restored" if offer else "opened", window.session.campaign)


def change(campaign, rng):
    world = campaign.world
    if campaign.now and world.sites and rng.random() < 0.5:  # `wander` shows and hides sites
        wander(rng, campaign, 1)
    else:
        place, feet = random_hex(rng, world.grid), rng.randrange(900)
        campaign.edit("raise", [world.set_value(Layer.ELEVATION, place, feet)])


def work(window, rng):
    restore(window)
    session, patch = window.session, pytest.MonkeyPatch()
    monkey, saving = Monkey(Hands(window), rng, patch), False

    def submit(*arguments, submit=Autosave.submit):
        """An action passes through states of its own, such as in the middle of a drag."""
        if not saving:
            say("state", session.campaign)
        submit(*arguments)

    def save_to(path, save_to=window.documents.save_to):
        """Every save is announced, also one that the monkey finds in the menu."""
        nonlocal saving
        saving, state = True, say("saving", session.campaign)
        # A kill within a save leaves the file newer than the restored work knows it to be.
        assert save_to(path, replace_changed=True)
        say("saved", session.campaign, state)
        saving = False
        return True

    def act():
        if session.path and rng.random() < 0.05:
            window.documents.save()
        elif rng.random() < 0.5 or QApplication.activeModalWidget():
            monkey.act()
        else:  # most of what a monkey does changes nothing, and so could not be lost
            change(session.campaign, rng)
        say("state", session.campaign)
        again.start(rng.choice([0, 0, 0, 0, 20]))

    patch.setattr(Autosave, "submit", submit)
    patch.setattr(window.documents, "save_to", save_to)
    again = deferred(window, 0, act)
    act()


def fail(*fault):
    sys.__excepthook__(*fault)
    os._exit(1)


def main(file, seed):
    def watch(window, shown=False):
        """The offer of unsaved work comes one turn of the loop after the window."""
        sys.excepthook = fail
        if shown:
            work(window, rng)
        else:
            shown = window.isVisible()
            deferred(window, 20, lambda: watch(window, shown)).start()

    rng, settings = random.Random(seed), str(Path(os.environ["HEXDESK_DATA"]) / "settings.ini")
    app.QSettings = lambda *_: QSettings(settings, QSettings.Format.IniFormat)
    app.MainWindow.catch_faults = watch
    app.launch(Path(file))


if __name__ == "__main__":
    main(*sys.argv[1:])
