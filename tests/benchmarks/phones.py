"""Travel steps while twenty stand-ins for phones follow the party."""

import asyncio
import threading
import time

from aiohttp import ClientSession

from hexdesk.phones import LOOPBACK
from tests.benchmarks.plan import p95, require
from tests.benchmarks.tools import CLOSE, PLAY
from tests.phones.clients import Client

_PHONES, _STEPS, _QUIET_S = 20, 20, 0.8


class Crowd(threading.Thread):
    """Each looks at the 3 x 5 tiles that an upright phone shows, or at those of another zoom."""

    def __init__(self, link):
        super().__init__(daemon=True)
        self.link, self.marked, self.last = link, {}, time.perf_counter()
        self.start()

    def run(self):
        asyncio.run(self._all())

    async def _all(self):
        async with ClientSession() as session:
            await asyncio.gather(*(self._one(session, number) for number in range(_PHONES)))

    async def _one(self, session, number):
        client = Client(await session.ws_connect(f"{self.link}live"))
        while client.socket.close_code is None:
            try:
                message = await client.hear(None)
            except AssertionError:  # sharing has stopped
                return
            client.heard.clear()
            self.last = time.perf_counter()
            if message and "party" in message["parts"]:
                self.marked[number] = self.last
                await client.look(client.ranges(2 if number % 5 == 0 else 1, 1, 2))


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


def stepping(gm):
    gm.look(PLAY, CLOSE)
    alone = [_step(gm, gm.rest)[1] for _ in range(_STEPS)]
    gm.take_back()
    gm.form("phones").reject()
    relay = gm.window.phones.desk.relay
    gm.until(lambda: relay.link, relay.start, LOOPBACK, 0)
    gm.window.projector.put_away()
    crowd = Crowd(relay.link)
    gm.until(lambda: len(crowd.marked) == _PHONES, gm.settle)

    def quiet():
        """Gives the longest turn of the event loop."""
        longest, since = 0, time.perf_counter()
        while time.perf_counter() < max(crowd.last, since) + _QUIET_S:
            longest = max(longest, gm.timed(gm.settle))
            time.sleep(0.002)
        return longest

    samples = []
    for _ in range(_STEPS):
        start, taken = _step(gm, quiet)
        after = quiet()
        require(min(crowd.marked.values()) > start, "a phone did not follow the step")
        waits = [(end - start) * 1000 for end in (max(crowd.marked.values()), crowd.last)]
        samples.append((taken, after, *waits))
    relay.stop()
    crowd.join()
    gm.take_back()
    figures = map(p95, zip(*samples, strict=True))
    return dict(zip(("step", "after", "marker", "tiles"), figures, strict=True), alone=p95(alone))
