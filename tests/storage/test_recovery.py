"""Whatever has been written of a recovery folder gives back a state that the campaign had."""

import os
import random
import shutil
import sys
import threading

import numpy as np
import pytest

from hexdesk.base.errors import FileProblem
from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.extent import resize_map
from hexdesk.grid.grid import Grid
from hexdesk.storage.reading import load_campaign
from hexdesk.storage.recovery import autosave, piece_log, snapshots
from hexdesk.storage.recovery.autosave import Autosave
from hexdesk.storage.recovery.folder import LOG, About, Recorder, read_about, recover
from hexdesk.storage.recovery.snapshots import SnapshotTaker
from hexdesk.storage.writing import save_campaign
from hexdesk.world import world as world_module
from hexdesk.world.things import HexKey, Site
from hexdesk.world.world import Layer, World
from tests.support import (
    DATA,
    add,
    begin,
    fingerprint,
    random_campaign,
    random_hex,
    several_maps_and_parties,
    wander,
)

ABOUT = About("Vale", None, None, modified=True, time=0, day=None)


class Kept:
    def __init__(self, campaign, folder):
        self.campaign, self.folder, self.log = campaign, folder, folder / LOG
        self.snapshots, self.recorder = SnapshotTaker(campaign), Recorder(folder)
        self.write()

    def write(self):
        self.recorder.write(self.snapshots.take(), ABOUT, lambda: None)

    def rename(self, name):
        sites = self.campaign.world.sites
        self.campaign.edit("rename", [sites.put(1, sites[1].but(name=name))])

    def check(self):
        assert fingerprint(recover(self.folder)) == fingerprint(self.campaign)


@pytest.fixture
def kept(tmp_path):
    return Kept(load_campaign(DATA / "format-2.hexdesk"), tmp_path / "work")


def meddle(rng, campaign):
    world, grid = campaign.world, campaign.world.grid
    place, cells = random_hex(rng, grid), np.array(rng.sample(range(grid.rows * grid.columns), 2))
    layer = rng.choice([Layer.ELEVATION, Layer.GM_ONLY, Layer.REGION])
    wider = Grid.covering(grid, grid.area.grown(1))
    edits = [
        [world.set_cells(layer, cells, rng.choice([layer.blank, 1]))],
        [world.set_key(place, HexKey(notes=rng.choice(["", "Boggy"])))],
        [world.sites.put(world.sites.next_id() + rng.randrange(70), Site(hex=place))],
        [world.sites.remove(max(world.sites))] if len(world.sites) > 2 else [],
        resize_map(campaign, wider),
    ]
    rng.choice(
        [lambda: wander(rng, campaign, 2)] * 4
        + [lambda: campaign.edit("meddle", rng.choices(edits, [5, 2, 2, 2, 1])[0])] * 5
        + [lambda: len(campaign.history.done) > 1 and campaign.undo(), campaign.redo] * 2
        + [lambda: begin(campaign)]
    )()


@pytest.mark.parametrize("seed", range(4))
def test_every_kind_of_change_is_recovered(seed, tmp_path, monkeypatch):
    for module in (snapshots, world_module):
        monkeypatch.setattr(module, "ROWS_IN_BAND", 2)
    monkeypatch.setattr(piece_log, "_SLACK_BYTES", 0)
    monkeypatch.setattr(os, "fsync", lambda _: None)
    rng = random.Random(seed)
    kept = Kept(random_campaign(rng, steps=5), tmp_path)
    for _ in range(25):
        for _ in range(rng.randint(1, 3)):
            meddle(rng, kept.campaign)
        kept.write()
        kept.check()


def test_every_kind_of_data_is_recovered_also_in_the_middle_of_a_drag(kept):
    world = kept.campaign.world
    kept.campaign.extend("paint", [world.set_cells(Layer.ELEVATION, np.arange(3), 99)])
    kept.write()
    kept.check()
    assert read_about(kept.folder) == ABOUT


def test_work_that_a_crash_left_before_an_upgrade_is_recovered():
    saved = load_campaign(DATA / "format-2.hexdesk")
    assert fingerprint(recover(DATA / "recovery-2")) == fingerprint(saved)


@pytest.mark.parametrize("reopened", [False, True])
def test_every_map_and_party_is_recovered_whether_read_or_not(reopened, tmp_path):
    rng = random.Random(3)
    campaign = several_maps_and_parties(rng)
    if reopened:
        save_campaign(campaign, tmp_path / "saved.hexdesk")
        campaign = load_campaign(tmp_path / "saved.hexdesk")
    kept = Kept(campaign, tmp_path / "work")
    for party_id in (2, 1, 3, 2):
        campaign.focus(party_id=party_id)
        wander(rng, campaign, 3)
        campaign.edit("paint", [campaign.world.set_cells(Layer.ELEVATION, np.arange(3), party_id)])
        kept.write()
        kept.check()


def test_only_what_changed_is_written(tmp_path):
    rng = np.random.default_rng(1)
    world = World.new(Grid(columns=600, rows=600))
    world.layers[Layer.TERRAIN][:] = rng.integers(1, 20, world.grid.shape)
    for _ in range(3000):
        add(world.sites, Site(hex=world.grid.parse("5,5"), notes=rng.bytes(40).hex()))
    world.add_picture(rng.bytes(100_000))
    kept = Kept(Campaign(world), tmp_path)
    pictures, whole = (tmp_path / "pictures-0.zip").stat(), kept.log.stat().st_size
    kept.rename("Tower")
    kept.campaign.edit("paint", [world.set_value(Layer.TERRAIN, world.sites[1].hex, 25)])
    kept.write()
    assert 0 < kept.log.stat().st_size - whole < whole / 10
    assert [at.stat().st_mtime_ns for at in tmp_path.glob("*.zip")] == [pictures.st_mtime_ns]


def test_a_log_cut_or_spoilt_anywhere_gives_the_last_whole_state(kept):
    states = {kept.log.stat().st_size: fingerprint(kept.campaign)}
    for name in "ABC":
        kept.rename(name)
        kept.write()
        states[kept.log.stat().st_size] = fingerprint(kept.campaign)
    whole, rng = kept.log.read_bytes(), random.Random(1)
    for size in [*rng.sample(range(min(states), len(whole)), 10), *states]:
        for tail in (b"", bytes(50), bytes(at ^ 255 for at in whole[size:])):
            kept.log.write_bytes(whole[:size] + tail)
            last = max(end for end in states if end <= size)
            assert fingerprint(recover(kept.folder)) == states[last]


@pytest.mark.parametrize("file", [LOG, "pictures-0.zip"])
def test_damage_that_leaves_no_whole_state_is_refused(kept, file):
    (kept.folder / file).write_bytes((kept.folder / file).read_bytes()[:100])
    with pytest.raises(FileProblem, match="damaged"):
        recover(kept.folder)


def test_the_log_does_not_grow_for_ever(kept, monkeypatch):
    monkeypatch.setattr(piece_log, "_SLACK_BYTES", 0)
    shutil.rmtree(kept.folder)  # from which it also comes back, pictures and all
    kept.write()
    first = kept.log.stat().st_size
    for count in range(60):
        kept.rename(str(count))
        kept.write()
    assert kept.log.stat().st_size < 3 * first
    kept.check()


def test_a_failing_autosave_says_so_once_and_catches_up(kept, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    problems = []
    writer = Autosave(kept.folder, problems.append)
    writer.submit(kept.snapshots.take(), ABOUT)
    assert writer.flush()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", disk_full)
        for count in range(8):
            kept.rename("A long name " * (8 - count))
            writer.submit(kept.snapshots.take(), ABOUT)
            assert not writer.flush()
    assert [problem.cause for problem in problems] == ["No space left on device"]
    assert writer.flush()
    writer.stop()
    kept.check()


def test_the_writing_happens_by_itself_on_another_thread(kept, monkeypatch):
    threads, written = [], threading.Event()

    def write(*arguments, write=Recorder.write):
        write(*arguments)
        threads.append(threading.current_thread())
        written.set()

    monkeypatch.setattr(Recorder, "write", write)
    monkeypatch.setattr(autosave, "GATHER_S", 0)
    writer = Autosave(kept.folder, print)
    kept.rename("Later")
    writer.submit(kept.snapshots.take(), ABOUT)
    assert written.wait(30)
    writer.stop()
    assert threads != [threading.current_thread()]
    kept.check()


def test_the_thread_outlives_a_fault_and_reports_it(kept, monkeypatch):
    faults, problems, complained, written = [], [], threading.Event(), threading.Event()

    def write(*arguments, write=Recorder.write):
        if not complained.is_set():
            raise LookupError
        write(*arguments)
        written.set()

    monkeypatch.setattr(Recorder, "write", write)
    monkeypatch.setattr(autosave, "GATHER_S", 0)
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: faults.append(kind))
    writer = Autosave(kept.folder, lambda problem: (problems.append(problem), complained.set()))
    kept.rename("Later")
    writer.submit(kept.snapshots.take(), ABOUT)
    assert written.wait(30)
    writer.stop()
    assert (faults, len(problems)) == ([LookupError], 1)
    kept.check()
