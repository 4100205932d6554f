"""The monkey on the real window, with autosave on. Any exception or Qt warning fails it.

The long run:
HEXDESK_MONKEY_ACTIONS=20000 pytest -s -o faulthandler_timeout=0 tests/ui/test_monkey.py
"""

import gc
import os
import random
import sys
import threading
from contextlib import suppress
from pathlib import Path

import pytest
from PySide6.QtCore import QObject
from PySide6.QtGui import QPixmapCache
from PySide6.QtWidgets import QApplication

from hexdesk.base.memory import give_back, share_one_heap
from hexdesk.render.graphics.sprites import Sprite, SpriteCache, _cost
from hexdesk.storage.reading import load_campaign
from hexdesk.storage.recovery.folder import recover
from hexdesk.storage.writing import save_campaign
from hexdesk.ui.files.documents import SAMPLE, SAMPLES
from hexdesk.ui.projector.projector import Projector
from hexdesk.ui.session import Session
from tests.long_campaigns import twin_of
from tests.support import fingerprint, refine
from tests.ui.monkey import Monkey

ACTIONS = int(os.environ.get("HEXDESK_MONKEY_ACTIONS", "100"))
SEEDS = int(os.environ.get("HEXDESK_MONKEY_SEEDS", "2"))
TWIN_EVERY = 50  # actions
ROUND = max(ACTIONS // 20, 250)
# Over the second half of a long run. In the first, caches fill and windows are built on demand.
MOST_GROWTH = {"widgets": 100, "Qt objects": 250, "threads": 0, "Python blocks": 50_000, "MB": 20}
MOST_SPRITES_MB = 80


def empty_caches():
    """Only those with a limit, which are slow to fill and would hide a small leak."""
    for name, module in list(sys.modules.items()):
        for thing in list(vars(module).values()) if name.startswith("hexdesk") else ():
            if isinstance(thing, SpriteCache):
                thing._room += sum(map(_cost, thing._sprites.values()))
                thing._sprites.clear()
            elif hasattr(thing, "cache_info") and thing.cache_info().maxsize:
                thing.cache_clear()
    QPixmapCache.clear()


def memory(window):
    gc.unfreeze()
    gc.collect()
    sprites = sum(at.image.sizeInBytes() for at in gc.get_objects() if type(at) is Sprite)
    assert sprites >> 20 <= MOST_SPRITES_MB
    empty_caches()
    gc.collect()
    taken = {
        "widgets": len(QApplication.allWidgets()),
        "Qt objects": len(window.findChildren(QObject)),
        "threads": threading.active_count(),
        "Python blocks": sys.getallocatedblocks(),
    }
    give_back()
    with suppress(OSError):  # only Linux tells
        pages = int(Path("/proc/self/statm").read_text().split()[1])
        taken["MB"] = pages * os.sysconf("SC_PAGE_SIZE") >> 20
    return taken


def at_rest(projector):
    for _ in range(500):
        picture = projector.picture()
        projector.finish_glide()
        if projector.settled and picture == projector.picture():
            return picture
    raise AssertionError("the picture never settles")


def compare_with_a_twin(projector, rng, folder):
    """The twin's projector is new, so what the real one has wrongly kept shows too."""
    projector.set_curtain(False)
    projector.set_frozen(False)
    # The map is compared: a new projector has no view from the party's hex to draw over it.
    landscape, projector.landscape = projector.landscape, None
    real = at_rest(projector)
    projector.landscape = landscape
    session = Session(twin_of(projector.session.campaign, rng, folder / "twin.hexdesk"), None)
    other = Projector(session)
    other.resize(projector.size, projector.ratio)
    other.direct(**vars(projector.shot) | {"card": None})
    other.show_card(projector._dealt)
    twins = at_rest(other)
    session.deleteLater()
    if real != twins:
        real.save(str(folder / "real.png"))
        twins.save(str(folder / "twin.png"))
        pytest.fail(f"the players' picture differs from a twin's: see {folder}")


@pytest.mark.parametrize("seed", range(SEEDS))
def test_whatever_is_done_can_be_recovered_saved_and_undone(
    launch, seed, tmp_path, monkeypatch, data_folder
):
    share_one_heap()  # as the program does at its start
    gm = launch(SAMPLES[1].path if seed % 4 == 2 else SAMPLE)
    if seed % 2:
        refine(gm.campaign, *map(gm.hex, ("0707", "0806", "0807", "0808")), scale=3)
        gm.campaign.history.done.clear()
        gm.campaign.focus(2)
    campaign, start, taken = gm.campaign, fingerprint(gm.campaign), []
    focus, screen = (campaign.map_id, campaign.party_id), gm.window.size()
    monkey = Monkey(gm, random.Random(seed), monkeypatch, tmp_path)
    for done in range(0, ACTIONS, ROUND):
        for count in range(1, min(ROUND, ACTIONS - done) + 1):
            monkey.act()
            assert gm.window.size().boundedTo(screen) == gm.window.size(), "it outgrew its screen"
            if count % TWIN_EVERY == 0:
                compare_with_a_twin(gm.window.projector, random.Random(count), tmp_path)
        monkey.rest()
        assert gm.campaign is campaign
        assert campaign.history.done

        assert gm.window.documents.autosaver.flush()
        (kept,) = data_folder.glob("recovery/*")
        assert fingerprint(recover(kept)) == fingerprint(campaign)
        save_campaign(campaign, tmp_path / "mess.hexdesk")
        assert fingerprint(load_campaign(tmp_path / "mess.hexdesk")) == fingerprint(campaign)
        while campaign.undo():
            pass
        campaign.focus(*focus)  # which is saved, but is no edit
        assert fingerprint(campaign) == start
        if ACTIONS > ROUND:
            campaign.history.undone.clear()  # now nothing has a reason to have grown
            monkey.rest()
            taken.append(memory(gm.window))
            print(done + ROUND, taken[-1], flush=True)

    if len(taken) >= 8:
        # The least of each quarter, since a panel that happens to be open is no leak.
        quarter = len(taken) // 4
        earlier, later = taken[quarter : 2 * quarter], taken[-quarter:]
        for name in taken[0]:
            growth = min(at[name] for at in later) - min(at[name] for at in earlier)
            assert growth <= MOST_GROWTH[name], name
