"""The server, in this process and on the loopback address, with stand-ins for the page."""

import asyncio
import io
import json
from contextlib import asynccontextmanager
from dataclasses import replace
from random import Random

import pytest
from aiohttp import ClientSession, WSServerHandshakeError

from hexdesk.base.limits import MAX_PHONE_MESSAGE, MAX_PHONES, MAX_PLAYER_NOTE
from hexdesk.campaign import fog
from hexdesk.campaign.plans import open_part
from hexdesk.campaign.vista import vista_of
from hexdesk.export.browser import parts
from hexdesk.export.browser.document import web_document
from hexdesk.export.browser.gather import players_showing
from hexdesk.export.browser.showing import PageCard, PageLandscape
from hexdesk.export.browser.tiles import TilePainter
from hexdesk.phones import LOOPBACK
from hexdesk.phones.handover import Handover
from hexdesk.phones.host import PaintedShowing
from hexdesk.phones.server import phone
from hexdesk.phones.server.phone import Farewell
from hexdesk.phones.server.web_server import PhoneServer
from hexdesk.render.graphics.images import decode
from hexdesk.world.things import Visibility
from tests import plans
from tests.phones.clients import Client
from tests.support import HOME, NE, S, away, cells, hexy, noise, paint, png, twin_campaigns
from tests.vistas import twin_hilltops

pytestmark = pytest.mark.usefixtures("qapp")
TOKEN = "the-token"


class Table:
    """A server, and what the serving process does for it."""

    def __init__(self, session):
        self.session, self.reports, self.painter = session, [], None
        self.server = PhoneServer(*web_document(None), self.reports.append)
        self.pipe = io.BytesIO()
        self.ends = Handover(self.pipe), Handover(self.pipe)

    def show(self, campaign, token=TOKEN, **changes):
        start = self.pipe.tell()
        showing = players_showing(campaign, fog.projected_map(campaign)).in_their_light()
        self.ends[0].send(replace(showing, **changes))
        self.handed = self.pipe.getvalue()[start:]
        self.pipe.seek(start)
        showing = self.ends[1].receive()
        self.painter = self.painter or TilePainter(showing.scene)
        self.painter.set_scene(showing.scene)
        self.server.show(token, PaintedShowing(showing, self.painter))

    async def get(self, path, **headers):
        async with self.session.get(self.root + path, headers=headers) as response:
            return response.status, await response.read(), response.headers

    async def join(self, token=TOKEN, tab="", level=None, **options):
        url = f"{self.root}/{token}/live?tab={tab}"
        client = Client(await self.session.ws_connect(url, **options))
        if level is not None:
            await client.until(lambda: "sites" in client.parts)
            await client.look(client.ranges(level))
            await settled(client)
        return client


async def settled(client):
    """Gives what was sent. The server paints one tile for each turn of the loop."""
    await client.ping()
    for _ in range(50):
        await asyncio.sleep(0)
    await client.ping()
    heard, client.heard = client.heard, []
    return heard


@asynccontextmanager
async def serving(campaign):
    async with ClientSession() as session:
        table = Table(session)
        table.show(campaign)
        table.port = await table.server.start(LOOPBACK, 0)
        table.root = f"http://{LOOPBACK}:{table.port}"
        try:
            yield table
        finally:
            await session.close()
            await table.server.stop()


@pytest.mark.parametrize("seed", [62, 69])  # the odd one has a picture under its map
def test_twins_send_the_same_bytes_and_nothing_when_one_takes_the_others_place(seed):
    async def sent(campaign, twin):
        async with serving(campaign) as table:
            client = await table.join()
            await client.until(lambda: "sites" in client.parts)
            await client.look(client.ranges(2))
            everything = [(await table.get(f"/{TOKEN}/"))[1], *await settled(client)]
            keys = {site[name] for site in client.parts["sites"] for name in ("badge", "picture")}
            for key in sorted(keys - {None}):
                status, picture, _ = await table.get(f"/{TOKEN}/pictures/{key}")
                everything.append(picture)
                assert status == 200
            assert keys and any(client.tiles.values())
            table.show(twin)
            assert await settled(client) == []
            return everything

    one, other = twin_campaigns(seed)
    assert asyncio.run(sent(one, other)) == asyncio.run(sent(other, one))


def test_twins_send_the_same_landscape_and_only_while_it_is_shown():
    async def sent(campaign):
        parts._pictures_of.cache_clear()  # or the second twin would not be painted
        async with serving(campaign) as table:
            table.show(campaign, landscape=PageLandscape(vista_of(campaign), 45))
            client = await table.join()
            await client.until(lambda: "sites" in client.parts)
            path = f"/{TOKEN}/pictures/{client.parts['landscape']}"
            picture = (await table.get(path))[1]
            assert decode(picture).width() == 1280
            table.show(campaign)
            assert (await table.get(path))[0] == 404
            return path, picture

    one, other = twin_hilltops(1)
    assert asyncio.run(sent(one)) == asyncio.run(sent(other))


def test_only_what_has_changed_is_sent_and_it_adds_up_to_a_fresh_page():
    async def story():
        trip = hexy()
        campaign, rng = trip.campaign, Random(1)
        for number in range(6):
            site = trip.site(f"Cairn {number}", away(*[S] * number))
            campaign.edit("show", fog.show_site(campaign, site, shown=True))
        async with serving(campaign) as table:
            client = await table.join(level=1)
            ranges, first = client.ranges(1), dict(client.tiles)
            picture = trip.world.add_picture(png(noise(rng, 60, 60)))
            trip.site(
                "Lich's tomb", visibility=Visibility.SECRET, notes="Phylactery", picture=picture
            )
            paint(trip.world, away(*[NE] * 9), "desert")
            table.show(campaign)
            assert await settled(client) == []
            assert b"Lich" not in table.handed and b"Phylactery" not in table.handed

            site = trip.site("Mill", away(NE))
            campaign.edit("show", fog.show_site(campaign, site, shown=True))
            table.show(campaign)
            heard = await settled(client)
            assert 0 < sum(isinstance(at, bytes) for at in heard) < len(first) / 2
            words = "".join(at for at in heard if isinstance(at, str))
            assert "Mill" in words and "Cairn" not in words

            settings = trip.world.settings
            for change in (
                lambda: trip("go NE navigation=6"),
                lambda: campaign.edit("hide", fog.hide_hexes(campaign, cells(trip.world, HOME))),
                lambda: setattr(trip.world, "settings", settings.but(style="ink")),
                campaign.undo,
            ):
                change()
                table.show(campaign)
                assert await settled(client)
                fresh = TilePainter(
                    (showing := players_showing(campaign, 1).in_their_light()).scene
                )
                assert client.tiles == {key: fresh.tile(key) for key in first}
                whole = PaintedShowing(showing, fresh)
                assert client.parts == json.loads(json.dumps(whole.at_once | whole.later))

            marker = f"/{TOKEN}/pictures/{client.parts['party']['marker']}"
            assert (await table.get(marker))[0] == 200
            table.server.show(TOKEN, None)
            await client.look(ranges)
            assert await settled(client) == ['{"curtain":true}']
            assert (await table.get(marker))[0] == 404
            assert (await client.offer(at=[0, 0])).startswith("Not sent")

    asyncio.run(story())


def test_a_plan_and_a_cards_picture_cross_the_pipe_once():
    async def story():
        trip = hexy()
        campaign = trip.campaign
        plans.attach(campaign, trip.site("The Barrow"), plans.noise(1), "Barrow")
        campaign.focus(1)
        async with serving(campaign) as table:
            client = await table.join(level=2)
            trip("enter Barrow", "put 150,120")
            campaign.edit("open", open_part(campaign, plans.rectangle(*plans.HALL)))
            card = PageCard("Idol", "It grins.", "altar", decode(png(noise(Random(1), 200, 200))))
            table.show(campaign, card=card)
            assert json.loads((await settled(client))[0])["fresh"]
            assert client.parts["map"]["hexes"] is None and not client.tiles
            await client.look(client.ranges(2))
            await settled(client)
            assert any(client.tiles.values())
            _, data, _ = await table.get(f"/{TOKEN}/pictures/{client.parts['card']['picture']}")
            assert decode(data).size() == card.picture.size()
            first = len(table.handed)
            table.show(campaign, card=card)
            assert await settled(client) == [] and len(table.handed) < first / 10

    asyncio.run(story())


def test_nothing_is_served_without_the_token_or_to_another_site():
    async def story():
        campaign = hexy().campaign
        async with serving(campaign) as table:
            status, page, headers = await table.get(f"/{TOKEN}/")
            policy = headers["Content-Security-Policy"]
            assert (status, headers["Cache-Control"]) == (200, "no-store") and b"<canvas" in page
            assert policy.startswith("default-src 'none'") and "unsafe" not in policy
            for path in ("/", "//", "/live", "/wrong/", "/é/", f"/{TOKEN[:-1]}/", f"/{TOKEN}/x"):
                status, body, _ = await table.get(path)
                assert status == 404 and len(body) < 100, path
            for headers in ({"Host": f"map.test:{table.port}"}, {"Origin": "http://map.test"}):
                assert (await table.get(f"/{TOKEN}/", **headers))[:2] == (403, b"")
            for wrong in ({"token": "wrong"}, {"origin": "http://map.test"}, {"origin": "null"}):
                with pytest.raises(WSServerHandshakeError):
                    await table.join(**wrong)
            client = await table.join(origin=table.root, level=2)
            table.show(campaign, token="renewed")
            assert await client.farewell() == Farewell.RENEWED
            assert (await table.get(f"/{TOKEN}/"))[0] == 404
            assert (await table.get("/renewed/"))[0] == 200

    asyncio.run(story())


def test_messages_and_phones_are_limited():
    offer = {"kind": "offer", "sender": "", "name": "", "at": [0, 0], "text": ""}
    wrong = [
        ["[" * 2000],
        [" " * (MAX_PHONE_MESSAGE + 1)],
        [json.dumps({"kind": "look", "ranges": [[0, 0, 0, 999, 999]]})],
        [json.dumps({"kind": "look", "ranges": [[0, 0, 0, 999, 999], [0, 0, 0, -1001, 999]]})],
        [json.dumps(offer | {"text": "x" * (MAX_PLAYER_NOTE + 1)})],
        [json.dumps(offer | {"at": [float("nan"), 0]})],
        ['{"kind":"ping"}'] * 200,
    ]

    async def story():
        async with serving(hexy().campaign) as table:
            for messages in wrong:
                client = await table.join()
                for message in messages:
                    await client.socket.send_str(message)
                assert await client.farewell() in (1008, 1009), messages[0]
            client = await table.join(tab="mine", level=3)
            assert "too far" in await client.offer(at=[9e4, 0])
            answers = [await client.offer(str(number)) for number in range(6)]
            assert answers[0] == "Sent to the GM." and answers[-1].startswith("Not sent")
            offers = [at for at in table.reports if at["kind"] == "offer"]
            assert len(offers) == answers.count(answers[0])
            others = [await table.join() for _ in range(MAX_PHONES - 1)]
            assert await (await table.join()).farewell() == Farewell.FULL
            await (await table.join(tab="mine")).ping()  # it has woken, and takes its own place
            assert await client.farewell() == Farewell.REPLACED
            await others[0].ping()
            assert table.reports[-1] == {"kind": "count", "count": MAX_PHONES}

    asyncio.run(story())


def test_a_phone_that_takes_nothing_in_holds_up_no_other_and_is_dropped(monkeypatch):
    async def story():
        campaign = hexy().campaign
        async with serving(campaign) as table:
            await table.join(level=3)  # and then reads no more
            awake = await table.join(level=3, max_msg_size=0)
            monkeypatch.setattr(phone, "_PATIENCE_S", 1.5)
            for letter in "abcdefghijkl":
                table.show(campaign, card=PageCard(letter, letter * 2**20, "place"))
                await awake.hear()
                assert awake.parts["card"]["title"] == letter
            async with asyncio.timeout(20):
                while table.reports[-1]["count"] != 1:
                    await asyncio.sleep(0.05)
            await awake.ping()

    asyncio.run(story())


@pytest.mark.parametrize("spoilt", [b"websocket", b"pgrade\r", b"13\r", b"AAAA"])
def test_a_handshake_that_is_no_text_is_a_bad_request(spoilt):
    async def answer():
        async with serving(hexy().campaign) as table:
            reader, writer = await asyncio.open_connection(LOOPBACK, table.port)
            request = (
                f"GET /{TOKEN}/live HTTP/1.1\r\nHost: {LOOPBACK}:{table.port}\r\n"
                "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n"
            )
            writer.write(request.encode().replace(spoilt, b"\xff" + spoilt, 1))
            line = await reader.readline()
            writer.close()
            return line

    assert b" 400 " in asyncio.run(answer())
