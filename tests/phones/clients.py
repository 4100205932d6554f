"""A stand-in for the page, which speaks to the server on the loopback address."""

import json
import struct

from aiohttp import WSMsgType

from hexdesk.export.browser.tiles import span


class Client:
    def __init__(self, socket):
        self.socket, self.heard, self.parts, self.tiles = socket, [], {}, {}

    async def hear(self, timeout=20):
        frame = await self.socket.receive(timeout)
        self.heard.append(frame.data)
        if frame.type is WSMsgType.BINARY:
            self.tiles[struct.unpack(">3i", frame.data[:12])] = frame.data[16:]
            return None
        assert frame.type is WSMsgType.TEXT, frame
        message = json.loads(frame.data)
        if message.get("fresh") or message.get("curtain"):
            self.parts, self.tiles = {}, {}
        self.parts |= message.get("parts", {})
        for name, (start, count, items) in message.get("splices", {}).items():
            self.parts[name][start : start + count] = items
        return message

    async def until(self, wanted):
        while not wanted():
            await self.hear()

    async def ping(self):
        """Hears all that was sent before the answer, which it leaves out."""
        await self.socket.send_json({"kind": "ping"})
        while await self.hear() != {}:
            pass
        self.heard.pop()

    def ranges(self, level, across=1, down=1):
        """Around the party, and the overview."""
        box, farthest = self.parts["map"]["box"], self.parts["map"]["farthest"]
        middle = self.parts["party"]["at"] if self.parts["party"] else box[:2]
        x, y = (int(at // span(level)) for at in middle)
        whole = [int(side // span(farthest)) for side in box]
        return [
            [min(level, farthest), x - across, y - down, x + across, y + down],
            [farthest, *whole],
        ]

    async def look(self, ranges):
        await self.socket.send_json({"kind": "look", "ranges": ranges})

    async def offer(self, text="", at=None):
        offer = {"kind": "offer", "sender": "1", "name": "Ada", "text": text}
        await self.socket.send_json(offer | {"at": at or self.parts["party"]["at"]})
        while "said" not in (message := await self.hear() or {}):
            pass
        return message["said"]

    async def farewell(self):
        async for _ in self.socket:
            pass
        return self.socket.close_code
