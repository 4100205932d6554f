"""Times autosave on a very large campaign: how long input waits for it, and work for the disk.

python -m tests.endurance.stalls
"""

import os
import random
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from hexdesk.campaign.campaign import Campaign, start_step
from hexdesk.grid.hexes import from_arrays
from hexdesk.storage.recovery.folder import Recorder
from hexdesk.storage.recovery.snapshots import SnapshotTaker
from hexdesk.ui.app import collect_in_lulls
from hexdesk.ui.main_window import MainWindow
from hexdesk.world.things import Site
from hexdesk.world.world import Layer
from tests.benchmarks.inputs import wander
from tests.benchmarks.maps import realistic_world

MOST_WAIT_MS, MOST_LAG_S = 16, 2


def large_campaign(rng):
    """1000 x 1000 hexes, 50,000 sites, 1,000 days and 100 MB of pictures, none of it saved."""
    world = realistic_world(1000, 1000)
    campaign, woods = Campaign(world), world.terrain_table("wooded")[world.layers[Layer.TERRAIN]]
    land = from_arrays(*world.grid.hexes(rng.choice(np.flatnonzero(woods), 50_000)))
    campaign.step(start_step("hexy", land[0], 1))
    campaign.play.party = campaign.play.party.but(way="flying")
    wander(campaign, random.Random(1), 1000)
    for place in land[len(world.sites) :]:
        world.sites.put(world.sites.next_id(), Site(hex=place, notes="Some words. " * 9)).apply()
    for _ in range(4):
        world.add_picture(rng.bytes(25 << 20))
    return campaign


def noting(method, calls):
    def noted(*arguments):
        start = time.thread_time()
        result = method(*arguments)
        calls.append((time.thread_time() - start, time.time(), arguments))
        return result

    return noted


def others_time():
    return time.process_time() - time.thread_time()


def main(folder):
    os.environ["HEXDESK_DATA"] = folder
    application = QApplication(["stalls", "-platform", "offscreen"])
    rng, takes, writes = np.random.default_rng(1), [], []
    campaign = large_campaign(rng)
    world = campaign.world
    SnapshotTaker.take = noting(SnapshotTaker.take, takes)
    Recorder.write = noting(Recorder.write, writes)
    window = MainWindow(QSettings(f"{folder}/settings.ini", QSettings.Format.IniFormat))
    collect_in_lulls(window.session)
    window.documents.take_up(campaign, "Large")
    takes.clear()  # the first snapshot is part of opening

    # The edits never pause, and each is followed by a sleep that stands for waiting on input.
    # The thread may have kept the GIL for as long as that sleep overran, but no longer than it
    # ran itself. The rest of an overrun went to other programs.
    edits, overruns, end = [], [], time.time() + 12
    while time.time() < end:
        key = int(rng.integers(1, len(world.sites)))
        dab = world.set_value(Layer.ELEVATION, world.sites[key].hex, len(edits))
        campaign.edit("edit", [dab, world.sites.put(key, world.sites[key].but(name="New"))])
        edits.append(time.time())
        application.processEvents()
        start, others = time.perf_counter(), others_time()
        time.sleep(0.001)
        overruns.append(min(time.perf_counter() - start - 0.001, others_time() - others))
    window.documents.autosaver.flush()

    kept = [(arguments[2].time, ended) for _, ended, arguments in writes]
    lag = max(next(ended for taken, ended in kept if taken >= edit) - edit for edit in edits)
    snapshot, gil = 1000 * max(spent for spent, *_ in takes), 1000 * max(overruns)
    written = sum(at.stat().st_size for at in Path(folder).rglob("work.log"))
    print(f"{len(edits)} edits in {len(writes)} writes; the log holds {written / 1e6:.1f} MB")
    print(f"Longest snapshot {snapshot:.1f} ms, longest wait for the thread {gil:.1f} ms")
    print(f"Longest time from an edit to the disk {lag:.2f} s")
    window.documents.close()
    return snapshot + gil > MOST_WAIT_MS or lag > MOST_LAG_S


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(scratch))
