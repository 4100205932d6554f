"""`hexdesk serve` and `convert` to a page."""

import asyncio
import json
import re
import socket
import subprocess
import sys
from argparse import Namespace

import ifaddr
import pytest
from aiohttp import ClientSession

from hexdesk.__main__ import main
from hexdesk.base.errors import Refusal
from hexdesk.cli.serve import address_to_serve
from hexdesk.export.browser import file
from hexdesk.phones import LOOPBACK
from hexdesk.phones.server.phone import Farewell
from hexdesk.storage.writing import save_campaign
from hexdesk.world.things import Visibility
from tests.phones.clients import Client
from tests.support import NE, away, even_world, hexy, refine


@pytest.fixture
def trip(tmp_path):
    trip = hexy(even_world())
    trip.file = tmp_path / "vale.hexdesk"
    save_campaign(trip.campaign, trip.file)
    return trip


def test_it_prints_its_link_follows_the_file_and_tells_of_offers(trip):
    async def story(server):
        link = server.stdout.readline().strip()
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{24}/", link)
        async with ClientSession() as session:
            client = Client(await session.ws_connect(f"{link}live"))
            await client.until(lambda: "sites" in client.parts)
            await client.offer("Camp\x1b here")
            lines = [json.loads(server.stdout.readline()) for _ in range(2)]
            assert lines == [{"phones": 1}, {"from": "Ada", "hex": "1616", "note": "Camp here"}]
            start = client.parts["party"]["at"]
            trip.file.write_bytes(b"half a save")
            assert "keep the last map" in server.stderr.readline()
            trip("go NE navigation=6")
            save_campaign(trip.campaign, trip.file)
            await client.until(lambda: client.parts["party"]["at"] != start)
            server.kill()  # even so, what it started must end
            assert await client.farewell() == Farewell.STOPPED

    command = [sys.executable, "-m", "hexdesk", "serve", trip.file]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as server:
        try:
            asyncio.run(story(server))
        finally:
            server.kill()
        assert server.stderr.read() == ""


def test_a_busy_port_is_named(qapp, trip, capfd):
    with socket.create_server((LOOPBACK, 0)) as busy:
        port = busy.getsockname()[1]
        assert main(["serve", str(trip.file), "--port", str(port)]) == 1
    out, complaint = capfd.readouterr()
    assert not out and complaint.count("\n") == 1
    assert f"{trip.file}: another program is using port {port}" in complaint


def test_the_local_address_comes_from_the_interfaces(monkeypatch):
    def plug_in(**interfaces):
        adapters = [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in interfaces.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    def chosen(lan=True, address=None):
        return address_to_serve(Namespace(lan=lan, address=address))

    useless = {"lo": LOOPBACK, "eth1": "169.254.3.4", "wan": "9.8.7.6", "six": ("fe80::1", 0, 1)}
    plug_in(**useless, vboxnet0="192.168.56.1", eth0="10.0.0.7", wlan0="192.168.1.20")
    assert (chosen(lan=False), chosen()) == (LOOPBACK, "192.168.1.20")
    assert chosen(address="10.0.0.7") == "10.0.0.7"
    with pytest.raises(Refusal, match=r"use 192\.168\.1\.20, 10\.0\.0\.7, 192\.168\.56\.1"):
        chosen(address="9.8.7.6")
    plug_in(**useless)
    with pytest.raises(Refusal, match="join the Wi-Fi"):
        chosen()


def test_a_page_never_has_the_gms_version(qapp, trip, tmp_path, capsys, monkeypatch):
    def convert(*flags):
        out = tmp_path / "map.html"
        assert main(["convert", str(trip.file), str(out), *flags]) == 0
        text = out.read_text("utf-8")
        data = re.search(r'type="application/json">(.*?)</script>', text)[1]
        return text, json.loads(data)["parts"], "".join(capsys.readouterr())

    monkeypatch.setattr(file, "MAX_PAGE_TILES", 4)
    monkeypatch.setattr(file, "_USUAL_TILES", 4)
    trip.site("Far Town", away(*[NE] * 9), notes="The reeve did it")
    trip.site("Lich's tomb", visibility=Visibility.SECRET)
    refine(trip.campaign, trip.journey.hex, name="Close up")
    save_campaign(trip.campaign, trip.file)
    unflagged, parts, said = convert()
    assert "players' version" in said and parts["party"] and "Far Town" not in unflagged
    assert convert("--players")[0] == unflagged
    public, parts, said = convert("--public")
    assert [site["title"] for site in parts["sites"]] == ["Far Town"] and not parts["party"]
    assert "reeve" not in public and "Lich" not in public and "too large" in said
    assert convert("--public", "--map", "Close up")[1]["map"]["miles"] == 1
