import gc
import weakref

import pytest

from hexdesk.base import memory


class Cycle:
    def __init__(self):
        self.me = self


@pytest.fixture
def collector():
    thresholds = gc.get_threshold()
    yield memory.Collector()
    gc.set_threshold(*thresholds)


@pytest.mark.parametrize("closed", [True, False])
@pytest.mark.parametrize("idle", [True, False])
def test_a_closed_campaign_is_freed_only_in_a_lull(collector, monkeypatch, idle, closed):
    monkeypatch.setattr(memory, "_IDLE_CPU_S", 60 * idle)
    with memory.lasting():
        campaign = weakref.ref(Cycle())
    if closed:
        collector.note_closed_campaign()
    collector.look()
    assert (campaign() is None) == (idle and closed)
