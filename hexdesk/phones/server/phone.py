"""One phone's connection. Nothing queues for it: it is sent what it lacks of the latest state."""

import asyncio
import json
import struct
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from typing import Any

from aiohttp import WSMsgType, web
from pydantic import ValidationError

from hexdesk.phones.server.messages import (
    PHONE_MESSAGE,
    Allowance,
    Broadcast,
    PhoneLook,
    PhoneOffer,
)

_PATIENCE_S = 20  # with a phone that takes nothing in
_SHORT_LIST = 4  # items, which are sent whole
_UNSENT = object()


class Farewell(IntEnum):
    """The codes with which a socket is closed. The page acts on those from 4000."""

    REPLACED = 1000
    MISBEHAVED = 1008
    STOPPED = 4000
    RENEWED = 4001
    FULL = 4002


class Phone:
    """`offered` is told a player's offer, and the subject that their page was showing."""

    def __init__(
        self,
        socket: web.WebSocketResponse,
        offered: Callable[[PhoneOffer, tuple[int, int]], None],
    ) -> None:
        self._socket, self._offered = socket, offered
        self._latest: Broadcast | None = None
        self._behind, self._farewell = asyncio.Event(), asyncio.Future[Farewell]()
        self._subject: object = _UNSENT  # None once it has been sent the curtain
        self._parts: dict[str, Any] = {}
        self._tiles: dict[tuple[int, int, int], bytes | None] = {}  # watched, and as last sent

    def show(self, broadcast: Broadcast | None) -> None:
        """None is the curtain."""
        self._latest = broadcast
        self._behind.set()

    def dismiss(self, farewell: Farewell) -> None:
        self.show(None)
        if not self._farewell.done():
            self._farewell.set_result(farewell)

    async def attend(self) -> None:
        """Until it leaves, stalls or is dismissed."""
        work: list[asyncio.Future[Any]] = [
            asyncio.create_task(job) for job in (self._listen(), self._keep_up())
        ]
        try:
            done, _ = await asyncio.wait([*work, self._farewell], return_when="FIRST_COMPLETED")
            if self._farewell.done():
                work[1].cancel()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._socket.close(code=self._farewell.result()), 1)
            for task in done:
                with suppress(ConnectionError, TimeoutError):
                    task.result()
        finally:
            for task in work:
                task.cancel()

    async def _listen(self) -> None:
        messages, offers = Allowance(60, 20), Allowance(4, 0.5)
        async for frame in self._socket:
            if frame.type is not WSMsgType.TEXT or not messages.take():
                return self.dismiss(Farewell.MISBEHAVED)
            try:
                message = PHONE_MESSAGE.validate_json(frame.data)
            except ValidationError:
                return self.dismiss(Farewell.MISBEHAVED)
            if isinstance(message, PhoneLook):
                self._tiles = {key: self._tiles.get(key) for key in message.tiles()}
                self._behind.set()
            elif isinstance(message, PhoneOffer):
                await self._send({"said": self._pass_on(message, offers)})
            else:
                await self._send({})
        return None

    def _pass_on(self, offer: PhoneOffer, allowance: Allowance) -> str:
        latest = self._latest
        if not (latest and latest.subject == self._subject and allowance.take()):
            return "Not sent. Wait a moment, and try again."
        if not latest.is_near(offer.at):
            return "Not sent. That is too far from your map."
        self._offered(offer, latest.subject)
        return "Sent to the GM."

    async def _keep_up(self) -> None:
        while await self._behind.wait():
            self._behind.clear()
            if self._latest:
                await self._catch_up(self._latest)
            elif self._subject is not None:
                self._subject, self._parts, self._tiles = None, {}, {}
                await self._send({"curtain": True})

    async def _catch_up(self, latest: Broadcast) -> None:
        """It gives up as soon as there is something newer."""
        if fresh := latest.subject != self._subject:
            self._subject, self._parts, self._tiles = latest.subject, {}, {}
        await self._send_parts(latest.at_once, fresh=fresh)
        for key in list(self._tiles):
            await asyncio.sleep(0)  # painting blocks, so the others get their turn first
            if self._behind.is_set():
                return
            if (jpeg := latest.tile(key)) != (last := self._tiles[key]):
                self._tiles[key] = jpeg
                await self._send(struct.pack(">4i", *key, last is not None) + jpeg)
        await asyncio.sleep(0)
        if not self._behind.is_set():
            await self._send_parts(latest.later)

    async def _send_parts(self, parts: dict[str, Any], *, fresh: bool = False) -> None:
        whole, splices = {}, {}
        for name, part in parts.items():
            if part != (last := self._parts.get(name, _UNSENT)):
                if isinstance(last, list) and len(last) > _SHORT_LIST:
                    splices[name] = _splice(last, part)
                else:
                    whole[name] = part
        self._parts |= parts
        if whole or splices:
            await self._send({"fresh": fresh, "parts": whole, "splices": splices})

    async def _send(self, message: dict[str, Any] | bytes) -> None:
        async with asyncio.timeout(_PATIENCE_S):
            if isinstance(message, bytes):
                await self._socket.send_bytes(message)
            else:
                await self._socket.send_str(json.dumps(message, separators=(",", ":")))


def _splice(old: list[Any], new: list[Any]) -> tuple[int, int, list[Any]]:
    """Where the old list's changed items start, how many they are, and what takes their place."""
    most = min(len(old), len(new))
    head = next((at for at in range(most) if old[at] != new[at]), most)
    tail = next((at for at in range(most - head) if old[~at] != new[~at]), most - head)
    return head, len(old) - head - tail, new[head : len(new) - tail]
