"""What `fuzz.py` can fuzz besides files that open as a map: see `targets.py`."""

import asyncio
import json
import logging
import shutil
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from PySide6.QtCore import QSettings

from hexdesk.base.errors import Refusal
from hexdesk.base.markdown import line_marks, links, parser, rich_text, styling
from hexdesk.campaign.campaign import Campaign
from hexdesk.cli.play import play_line, report, without_comment
from hexdesk.formats.text.html_to_markdown import markdown_of, without_html
from hexdesk.formats.text.markdown import blocks
from hexdesk.storage.vault.opening import compare_vault, open_vault
from hexdesk.storage.vault.writing import write_vault
from hexdesk.ui.map_setup.kept_styles import KeptStyles
from hexdesk.world.articles import Article
from tests.formats import test_vault_imports as others
from tests.phones.test_server import TOKEN, serving
from tests.support import hexy

NOTES = {
    "notes.md": (
        "# The *Old* Mill\n\n> [!players] Seen\n> A **wheel**, and [[Ash (0304)|a tree]].\n\n"
        "1. 2d6*10 gold\n2. [[People/Odo.md#Past]] `[[code]]`\n   - [x] ~~rats~~\n\n"
        f"![wheel](picture:{'a' * 32}) [site](x.md)\n\n```\nmap\n```\n---\n"
    ),
    "table.md": "| d4 | Who |\n|---|---|\n| 1-3 | [[0101|home]] |\n| 4 | the [[Odo]]<br>\\| x |\n",
    "page.html": (
        "<h2>Inn</h2><p>A <b>lich</b> &amp; <a href='x'>&#233;</a><img src=a></p>\n<ol start=3>"
        "<li>a<ul><li><i>b</i></ul></ol>\n<table><tr><th colspan=2>d<tr><td>1<td>x<br>y</table>"
    ),
}
OTHERS_NOTES = {
    "Fenmouth.md": others.MAP + others.TURNS,
    "Hexes/0203.md": "---\nterrain: forest\ntags: [a, b]\n---\n# Elm Hall\n%% trap %% [[Odo]]\n",
    "Hexes/0101-isle.md": "+++\nterrain = 'hills'\nroads = ['N', 'S']\n+++\nSheep ![](a.png).\n",
    "People/Odo.md": "---\naliases:\n  - O\nhome: '[[0203]]'\n---\n[A hall](../Hexes/0203.md)\n",
    "Weather.md": "| d4 | Sky |\n|---|---|\n| 1-3 | Rain |\n| 4 | [[Odo]] |\n",
}
STOCKING = {
    "situations.txt": (
        "Stock situations:\n"
        "If: land, not icy/hot // beast: {bear/{wild /}boar} // Sign: Tracks at {door}. // "
        "Now: A {beast} has {name} cornered in {inner}. // Who: a poacher // Want: a rope // "
        "Secret: {he} owes {town}. // Find: [Stock valuables] // Rumour: Shun {site}.\n"
        "Tone: grim // Now: {faction} seeks {other}. // Lie: 2d6 [Stock hearsay] // Met: {him}\n"
    ),
    "towns.md": (
        "# Stock rulers\n- Who: a reeve // Want: {his} due // Secret: {he} drinks\n- Who: none\n"
        "# Stock places\n- See: A wall // Ground: mud // inner: a pit // door: a gap\n- See: Ash\n"
        "# Stock tongues\n- Place: {El/Ash}{y/by} // She: Ada // He: Odo // Family: Fen\n- He: Bo\n"
        "# Stock factions\n- Title: The Few // Are: monks // Goal: {other} // Steps: a; b\n- Are: x"
    ),
}
STYLES = {
    "kept.json": '["Dusk",{"base":"ink","paper":"#101020","saturation":0.5,"grid_weight":2.0,'
    '"grid_opacity":0.5,"place_font":"sans","number_size":1.2,"numbers_below":true}]'
}
MESSAGES = {
    "look.json": json.dumps({"kind": "look", "ranges": [[1, 0, 0, 1, 0], [3, -1, -1, -1, -1]]}),
    "offer.json": json.dumps(
        {"kind": "offer", "sender": "1", "name": "Ada", "text": "Trap", "at": [22.5, 25.0]}
    ),
    "request.http": (
        f"GET /{TOKEN}/pictures/0a?tab=1 HTTP/1.1\r\nHost: HOST\r\nOrigin: http://HOST\r\n\r\n"
        f"GET /{TOKEN}/live?tab=1 HTTP/1.1\r\nHost: HOST\r\nUpgrade: websocket\r\n"
        "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n"
    ),
}


def text_in(path):
    return path.read_text("utf-8", "replace")


def show_and_link(text, campaign):
    """As notes that are shown, edited, read to the players and imported."""
    assert "".join(getattr(at, "source", at) for at in links.split_at_links(text)) == text
    assert links.retarget_links(text, str) == text
    html = rich_text.notes_html(text, lambda link: "link")
    assert "<a" not in html and "<img" not in html
    for each in (parser.plain_text, links.without_targets, markdown_of, without_html, blocks):
        each(text)
    for line in (lines := text.split("\n")):
        assert all(0 <= at.start <= at.end <= len(line) for at in styling.stretches(line))
        line_marks.next_lead(line)
    line_marks.marked(lines, line_marks.NUMBERED)
    for key, name in enumerate(("Odo", "Ash"), 1):
        campaign.edit("add", [campaign.articles.put(key, Article(name=name, notes=text))])
    campaign.edit("rename", [campaign.articles.put(1, campaign.articles[1].but(name="Bo"))])
    campaign.as_read(text)
    for link in links.find_links(text):
        campaign.wiki.follow(link.target)


def style_in(path):
    settings = QSettings(str(path.with_name("styles.ini")), QSettings.Format.IniFormat)
    settings.setValue("styles/kept", text_in(path))
    if not (styles := KeptStyles(settings).all()):
        raise Refusal("no style")
    return next(iter(styles.values()))


def play_steps(campaign, path):
    """The lines after a refused one are played too."""
    for line in text_in(path).split("\n"):
        if text := without_comment(line):
            with suppress(Refusal):
                json.dumps(report(campaign, play_line(campaign, text, 1)), allow_nan=False)
    return campaign


def flat_name(path):
    return path.replace("/", "+")


def vault_notes(campaign):
    """All the files of its vault, by path."""
    with tempfile.TemporaryDirectory() as scratch:
        write_vault(campaign, root := Path(scratch))
        files = (at for at in sorted(root.rglob("*")) if at.is_file())
        return {at.relative_to(root).as_posix(): at.read_bytes() for at in files}


def vault_with(notes, path):
    """These notes, with the spoilt one in its place."""
    shutil.rmtree(root := path.with_name("vault"), ignore_errors=True)
    for name, sound in notes.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        spoilt = path.name.partition("-")[2] == flat_name(name)
        data = path.read_bytes() if spoilt else sound
        (root / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return root


def read_and_write(campaign: Campaign, root):
    """Gives the vault as a campaign of its own, having merged it into this one."""
    campaign.edit("read", compare_vault(campaign, root, Path.read_bytes).edits())
    alone = open_vault(root, Path.read_bytes).campaign
    write_vault(campaign, root)
    return alone


@cache
def _shared_campaign():
    return hexy().campaign


class _Faults(logging.Handler):
    """aiohttp logs what our handlers raise. It also logs a request that it cannot parse."""

    def emit(self, record):
        error = record.exc_info[1] if record.exc_info else None
        if error and not type(error).__module__.startswith("aiohttp"):
            sys.excepthook(*record.exc_info)


def send_to_server(path):
    """To a server of its own on the loopback address, which must then serve the next phone."""

    async def exchange():
        async with serving(_shared_campaign()) as table:
            if path.suffix == ".http":
                host = table.root.removeprefix("http://")
                reader, writer = await asyncio.open_connection(*host.split(":"))
                writer.write(path.read_bytes().replace(b"HOST", host.encode()))
                answer = await _answer(reader)
                writer.close()
                accepted = b" 101 " in answer
            else:
                client = await table.join()
                await client.until(lambda: "sites" in client.parts)
                await client.socket.send_str(text_in(path))
                accepted = await _is_kept(client)
            await (await table.join()).ping()
            json.dumps(table.reports, allow_nan=False, ensure_ascii=False).encode()
            return accepted

    for name in ("aiohttp", "asyncio"):
        logging.getLogger(name).handlers = [_Faults()]
    if not asyncio.run(exchange()):
        raise Refusal("sent away")


async def _answer(reader):
    answer = b""
    with suppress(TimeoutError, ConnectionError):
        while more := await asyncio.wait_for(reader.read(4096), 0.1):
            answer += more
    return answer


async def _is_kept(client):
    for _ in range(2):  # what it asked to see is painted in between
        with suppress(ConnectionError):
            await client.socket.send_json({"kind": "ping"})
        while (await client.socket.receive(20)).data != "{}":
            if client.socket.closed:
                return False
        await asyncio.sleep(0.01)
    return True
