"""The serving process: it paints what it is handed, and gives the server the result."""

import asyncio
import errno
import json
import logging
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any

from hexdesk.base.memory import lasting
from hexdesk.export.browser.document import web_document
from hexdesk.export.browser.parts import PageParts, Parts
from hexdesk.export.browser.showing import Showing
from hexdesk.export.browser.tiles import TileKey, TilePainter
from hexdesk.export.headless import start_qt
from hexdesk.phones.handover import Handover
from hexdesk.phones.server.web_server import PhoneServer

_NEAR = 30  # map units


class PaintedShowing:
    """A `Broadcast`. It holds only until its painter is given the next scene."""

    def __init__(self, showing: Showing, painter: TilePainter) -> None:
        self.subject, self._painter = showing.subject, painter
        self._parts = PageParts(showing, painter.ladder)
        self.at_once = self._parts.at_once()

    @cached_property
    def later(self) -> Parts:
        return self._parts.later()

    def is_near(self, point: tuple[float, float]) -> bool:
        (left, top, right, bottom), (x, y) = self._painter.ladder.box, point
        return max(left - x, top - y, x - right, y - bottom) <= _NEAR

    def tile(self, key: TileKey) -> bytes:
        return self._painter.tile(key)

    def picture(self, key: str) -> bytes | None:
        known = key in self._parts.pictures or (self.later and key in self._parts.pictures)
        return self._parts.pictures[key]() if known else None


class Host:
    def __init__(self, report: Callable[[dict[str, Any]], None]) -> None:
        self._report, self._server = report, PhoneServer(*web_document(None), report)
        self._painter: TilePainter | None = None
        # The token and what to show; None once the pipe has closed.
        self._orders: asyncio.Queue[tuple[str, Showing | None] | None] = asyncio.Queue()

    async def serve(self, address: str, port: int, pipe: Handover) -> None:
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._read, args=(pipe, loop), daemon=True).start()
        if not await self._take_orders():
            return
        try:
            port = await self._server.start(address, port)
        except OSError as error:
            self._report({"kind": "failed", "cause": _cause(error, address, port)})
            return
        self._report({"kind": "listening", "port": port})
        while await self._take_orders():
            pass
        await self._server.stop()

    def _read(self, pipe: Handover, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(RuntimeError):  # the loop has closed
            try:
                with suppress(EOFError, pickle.UnpicklingError):  # hexdesk has ended
                    while True:
                        loop.call_soon_threadsafe(self._orders.put_nowait, pipe.receive())
            finally:
                loop.call_soon_threadsafe(self._orders.put_nowait, None)

    async def _take_orders(self) -> bool:
        """Only the latest count."""
        orders = await self._orders.get()
        while not self._orders.empty():
            orders = self._orders.get_nowait()
        if orders:
            token, showing = orders
            self._server.show(token, self._painted(showing) if showing else None)
        return orders is not None

    def _painted(self, showing: Showing) -> PaintedShowing:
        if self._painter:
            self._painter.set_scene(showing.scene)
        else:
            self._painter = TilePainter(showing.scene)
        return PaintedShowing(showing, self._painter)


def _cause(error: OSError, address: str, port: int) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"another program is using port {port}; close that, or choose another port"
    if error.errno == errno.EADDRNOTAVAIL:
        return f"this computer no longer has the address {address}; check its Wi-Fi, and try again"
    return (
        f"the system would not let hexdesk listen ({error.strerror}); choose a port above 1023, "
        "or allow hexdesk in the firewall"
    )


def main(address: str, port: str) -> int:
    """Standard input and output are opened by number, since a windowed program has no streams."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # it ends when its pipe is closed
    # Anybody on the network can send nonsense, which is no news for the GM.
    logging.getLogger("aiohttp.server").addFilter(
        lambda record: not record.exc_info or "aiohttp" not in type(record.exc_info[1]).__module__
    )

    def report(event: dict[str, Any]) -> None:
        with suppress(OSError):
            os.write(1, f"{json.dumps(event)}\n".encode())

    with lasting():
        start_qt()
    try:
        asyncio.run(Host(report).serve(address, int(port), Handover(os.fdopen(0, "rb"))))
    except Exception:  # Windows would show it in a box, and wait
        traceback.print_exc()
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
