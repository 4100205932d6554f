"""The web server. Without the link's token, or under another host's name, it serves nothing."""

import secrets
from collections.abc import Awaitable, Callable
from typing import Any

from aiohttp import web

from hexdesk.base.limits import MAX_PHONE_MESSAGE, MAX_PHONES
from hexdesk.phones.server.messages import Broadcast, PhoneOffer
from hexdesk.phones.server.phone import Farewell, Phone

_HEARTBEAT_S = 20  # a phone that has fallen asleep stops counting after half as long again
_HANDSHAKE = "Upgrade", "Connection", "Sec-WebSocket-Key", "Sec-WebSocket-Version"
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class PhoneServer:
    """`report` is told the number of phones, and what players offer."""

    def __init__(self, html: bytes, policy: str, report: Callable[[dict[str, Any]], None]) -> None:
        self._html, self._policy, self._report = html, policy, report
        self._token, self._hosts = "", list[str]()
        self._broadcast: Broadcast | None = None
        self._phones: dict[str, Phone] = {}  # by the name that its page gives itself
        application = web.Application(middlewares=[self._guard], client_max_size=MAX_PHONE_MESSAGE)
        application.router.add_get("/{token}/", self._page)
        application.router.add_get("/{token}/live", self._live)
        application.router.add_get("/{token}/pictures/{key}", self._picture)
        self._runner = web.AppRunner(
            application, access_log=None, shutdown_timeout=1.5, keepalive_timeout=10
        )

    async def start(self, address: str, port: int) -> int:
        """On that address alone. Gives the port, which the system picks for 0."""
        await self._runner.setup()
        await web.TCPSite(self._runner, address, port).start()
        port = int(self._runner.addresses[0][1])
        names = [address, "localhost"] if address.startswith("127.") else [address]
        self._hosts = [name if port == 80 else f"{name}:{port}" for name in names]
        return port

    async def stop(self) -> None:
        self._dismiss_all(Farewell.STOPPED)
        await self._runner.cleanup()

    def show(self, token: str, broadcast: Broadcast | None) -> None:
        """None is the curtain. Phones that came with another token are sent away."""
        if token != self._token:
            self._dismiss_all(Farewell.RENEWED)
        self._token, self._broadcast = token, broadcast
        for phone in self._phones.values():
            phone.show(broadcast)

    def _dismiss_all(self, farewell: Farewell) -> None:
        while self._phones:
            self._phones.popitem()[1].dismiss(farewell)

    @web.middleware
    async def _guard(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        host = request.headers.get("Host")
        # Another site's page may try this address, or point a name of its own at it.
        if host not in self._hosts or request.headers.get("Origin") not in (None, f"http://{host}"):
            return web.Response(status=403, headers=_HEADERS)
        if not self._admits(request):
            words = "This link does not work. Ask your GM for the code."
            return web.Response(status=404, text=words, headers=_HEADERS)
        return await handler(request)

    def _admits(self, request: web.Request) -> bool:
        given = request.match_info.get("token", "").encode(errors="replace")
        return bool(given) and secrets.compare_digest(given, self._token.encode())

    async def _page(self, request: web.Request) -> web.Response:
        # Older browsers do not count a socket as 'self'.
        reach = f"connect-src 'self' ws://{request.headers['Host']}; frame-ancestors 'none'"
        headers = _HEADERS | {"Content-Security-Policy": f"{self._policy}; {reach}"}
        return web.Response(
            body=self._html, content_type="text/html", charset="utf-8", headers=headers
        )

    async def _picture(self, request: web.Request) -> web.Response:
        """Only one that the page shows now."""
        if not (data := self._broadcast and self._broadcast.picture(request.match_info["key"])):
            return web.Response(status=404, headers=_HEADERS)
        kind = "image/png" if data.startswith(b"\x89PNG") else "image/jpeg"
        return web.Response(body=data, content_type=kind, headers=_HEADERS)

    async def _live(self, request: web.Request) -> web.WebSocketResponse:
        # aiohttp quotes a wrong handshake in its answer, and fails if that is no text.
        if not all(request.headers.get(name, "").isascii() for name in _HANDSHAKE):
            raise web.HTTPBadRequest(headers=_HEADERS)
        socket = web.WebSocketResponse(
            timeout=1, heartbeat=_HEARTBEAT_S, max_msg_size=MAX_PHONE_MESSAGE, compress=False
        )
        await socket.prepare(request)
        tab = request.query.get("tab") or secrets.token_hex()
        if earlier := self._phones.pop(tab, None):
            earlier.dismiss(Farewell.REPLACED)
        if not self._admits(request):  # renewed during the handshake
            await socket.close(code=Farewell.RENEWED)
        elif len(self._phones) >= MAX_PHONES:
            await socket.close(code=Farewell.FULL)
        else:
            await self._attend(tab, Phone(socket, self._offered))
        if request.transport and request.transport.get_write_buffer_size():
            request.transport.abort()  # or it would wait for a stalled phone for ever
        return socket

    async def _attend(self, tab: str, phone: Phone) -> None:
        self._phones[tab] = phone
        phone.show(self._broadcast)
        self._report({"kind": "count", "count": len(self._phones)})
        try:
            await phone.attend()
        finally:
            if self._phones.get(tab) is phone:
                del self._phones[tab]
            self._report({"kind": "count", "count": len(self._phones)})

    def _offered(self, offer: PhoneOffer, subject: tuple[int, int]) -> None:
        self._report(offer.model_dump() | {"subject": subject})
