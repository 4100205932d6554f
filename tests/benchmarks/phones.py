"""Travel steps while twenty stand-ins for phones follow the party."""

import asyncio
import multiprocessing
import os
import time
from collections import defaultdict
from contextlib import suppress
from functools import partial
from pathlib import Path

from aiohttp import ClientSession

from hexdesk.phones import LOOPBACK
from tests.benchmarks.plan import p95, require
from tests.benchmarks.tools import CLOSE, PLAY
from tests.phones.clients import Client

_PHONES, _STEPS, _QUIET_S = 20, 20, 0.6


class Crowd:
    """In a process of its own, or the window's painting would hold it up.

    Each looks at the 3 x 5 tiles of an upright phone, and every fifth from further away.
    """

    def __init__(self, link):
        spawn = multiprocessing.get_context("spawn")
        # When each last had the marker, a tile that is on its screen, and anything at all.
        self.marked, self.painted, self.heard = (spawn.RawArray("d", _PHONES) for _ in range(3))
        process = spawn.Process(target=self._run, args=(link,), daemon=True)
        process.start()
        self.join = process.join

    def _run(self, link):
        asyncio.run(self._all(link))

    async def _all(self, link):
        async with ClientSession() as session:
            sockets = [await session.ws_connect(f"{link}live") for _ in range(_PHONES)]
            await asyncio.gather(*map(self._one, range(_PHONES), map(Client, sockets)))

    async def _one(self, number, client):
        level = 1 if number % 5 else 2
        with suppress(AssertionError):  # sharing has stopped
            while True:
                message = await client.hear(None)
                now = self.heard[number] = time.perf_counter()
                data = client.heard.pop()
                if message is None and data[3] == level:
                    self.painted[number] = now
                elif message and "party" in message.get("parts", ()):
                    self.marked[number] = self.painted[number] = now
                    await client.look(client.ranges(level, 1, 2))


def _step(gm, settle):
    """Gives the time at which it began, and how long it took until both windows had a frame."""
    driver, campaign = gm.window.driver, gm.campaign
    for _ in range(50):
        while due := campaign.now.game.before_move(campaign.now, plotted=True):
            driver.run(due)
        settle()
        before, start = gm.journey.believed, time.perf_counter()
        taken = gm.timed(lambda: (driver.move(gm.rng.randint(1, 3)), gm.settle()))
        if gm.journey.believed != before:
            return start, taken
    return require(False, "the party cannot move")


def _quiet(gm, last_heard=lambda: 0):
    """Waits out the fade and the phones. Gives the longest turn of the event loop."""
    longest, since = 0, time.perf_counter()
    while time.perf_counter() < max(last_heard(), since) + _QUIET_S:
        longest = max(longest, gm.timed(gm.settle))
        time.sleep(0.002)
    return longest


def _served_ms():
    """The processor time so far of the serving process, which other load does not stretch."""
    for child in Path(f"/proc/self/task/{os.getpid()}/children").read_text().split():
        if b"phones.host" in Path(f"/proc/{child}/cmdline").read_bytes():
            return int(Path(f"/proc/{child}/schedstat").read_text().split()[0]) / 1e6
    return require(False, "nothing serves the phones")


def stepping(gm):
    """The same journey twice: alone, and sharing."""
    gm.look(PLAY, CLOSE)
    figures, seed = defaultdict(list), gm.rng.random()
    gm.rng.seed(seed)
    for _ in range(_STEPS):
        figures["alone"].append(_step(gm, partial(_quiet, gm))[1])
        figures["after alone"].append(_quiet(gm))
    gm.take_back()
    gm.form("phones").reject()
    relay = gm.window.phones.desk.relay
    gm.until(lambda: relay.link, relay.start, LOOPBACK, 0)
    gm.window.projector.put_away()
    crowd = Crowd(relay.link)
    gm.until(lambda: all(crowd.marked), gm.settle)
    served = []

    def quiet():
        longest = _quiet(gm, lambda: max(crowd.heard))
        served.append(_served_ms())
        return longest

    gm.rng.seed(seed)
    for _ in range(_STEPS):
        start, taken = _step(gm, quiet)
        figures["step"].append(taken)
        figures["after"].append(quiet())
        figures["served"].append(served[-1] - served[-2])
        require(min(crowd.marked) > start, "a phone did not follow the step")
        figures["marker"].append((max(crowd.marked) - start) * 1000)
        figures["tiles"].append((max(crowd.painted) - start) * 1000)
    relay.stop()
    crowd.join()
    gm.take_back()
    return {key: p95(times) for key, times in figures.items()}
