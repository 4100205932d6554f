"""`serve`: the players' page with no window, following the file as it is saved."""

import json
import sys
from argparse import Namespace
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from hexdesk.base.errors import Refusal
from hexdesk.campaign.fog import projected_map
from hexdesk.cli.focus import turn_to
from hexdesk.storage.reading import open_file
from hexdesk.storage.stamps import stamp_of

if TYPE_CHECKING:
    from hexdesk.export.browser.showing import Showing
    from hexdesk.phones.sharing import PlayerOffer, SharingNews

_LOOK_S = 0.25  # between two looks at the file


class _Followed:
    """The file's latest showing. While the file cannot be read, the last one stays."""

    def __init__(self, arguments: Namespace) -> None:
        self._arguments, self._stamp = arguments, self._stamp_now(arguments)
        self.showing = self._read()

    @staticmethod
    def _stamp_now(arguments: Namespace) -> str | None:
        with suppress(Refusal):
            return stamp_of(arguments.file)
        return None

    def _read(self) -> "Showing":
        from hexdesk.export.browser.gather import players_showing

        campaign = open_file(self._arguments.file).campaign
        turn_to(campaign, self._arguments)
        campaign.audience = campaign.party_id
        map_id = projected_map(campaign) if self._arguments.map is None else campaign.map_id
        return players_showing(campaign, map_id).in_their_light()

    def changed(self) -> bool:
        last, self._stamp = self._stamp, self._stamp_now(self._arguments)
        if self._stamp in (last, None):
            return False
        try:
            self.showing = self._read()
        except Refusal as refusal:
            print(f"hexdesk: {refusal}; the phones keep the last map", file=sys.stderr)
            return False
        return True


def serve(arguments: Namespace) -> None:
    from hexdesk.export.headless import start_qt
    from hexdesk.phones.sharing import Listening, PlayerOffer, Sharing, SharingFailed

    address = address_to_serve(arguments)
    start_qt()
    file = _Followed(arguments)
    inbox: SimpleQueue[SharingNews] = SimpleQueue()
    sharing = Sharing(address, arguments.port, inbox.put)
    sharing.show(file.showing)
    try:
        while True:
            with suppress(Empty):
                news = inbox.get(timeout=_LOOK_S)
                if isinstance(news, SharingFailed):
                    raise Refusal(news.cause)
                if isinstance(news, Listening):
                    print(sharing.link, flush=True)
                elif isinstance(news, PlayerOffer):
                    _print_offer(news, file.showing)
                else:
                    print(json.dumps({"phones": news.phones}), flush=True)
            if file.changed():
                sharing.show(file.showing)
    except KeyboardInterrupt:  # the usual way to end it
        pass
    finally:
        sharing.stop()
        sharing.wait()


def address_to_serve(arguments: Namespace) -> str:
    from hexdesk.phones import LOOPBACK
    from hexdesk.phones.addresses import local_addresses

    if not (arguments.lan or arguments.address):
        return LOOPBACK
    addresses = local_addresses()
    address: str = arguments.address or next(iter(addresses))
    if address not in addresses:
        raise Refusal(
            f"{address} is not a local address of this computer; use {', '.join(addresses)}"
        )
    return address


def _print_offer(offer: "PlayerOffer", showing: "Showing") -> None:
    if offer.subject == showing.subject:
        grid, on_plan = showing.scene.world.grid, showing.scene.is_plan
        place = None if on_plan else grid.number(grid.hex_at(*offer.at))
        print(
            json.dumps({"from": offer.name, "hex": place, "note": offer.text or None}), flush=True
        )
