import gc
import weakref

import pytest

from hexdesk.campaign.campaign import Campaign
from hexdesk.grid.grid import Grid
from hexdesk.ui.safety import collector
from hexdesk.ui.session import Session
from hexdesk.world.world import World


def blank():
    return Campaign(World.new(Grid(columns=3, rows=3)))


@pytest.mark.parametrize(("idle_cpu_s", "freed"), [(60, True), (0, False)])
def test_a_closed_campaign_is_freed_only_in_a_lull(qtbot, monkeypatch, idle_cpu_s, freed):
    monkeypatch.setattr(collector, "_LOOK_MS", 1)
    monkeypatch.setattr(collector, "_IDLE_CPU_S", idle_cpu_s)
    session, thresholds = Session(blank(), None), gc.get_threshold()
    old = weakref.ref(session.campaign)
    session.campaign.listeners.append(session.campaign.commit)  # a cycle, as its views make
    gc.freeze()
    session.replace(blank(), None, "New")
    watching = collector.Collector(session)
    try:
        session.replaced.emit()
        qtbot.wait(30)
        assert (old() is None) == freed
    finally:
        watching.deleteLater()
        gc.set_threshold(*thresholds)
