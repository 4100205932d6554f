"""The players' page in Chromium at a phone's size, by touch: as a file, and live from the window.

It is one story, since a browser is slow to start. Nothing but the loopback address is reached.
"""

import json
import os
import shutil
import socket
import sys
import time
from random import Random

import pytest
from playwright.sync_api import sync_playwright
from PySide6.QtGui import QColor, QImage

from hexdesk.campaign import fog
from hexdesk.export.catalogue import KINDS, Request
from hexdesk.export.job import Options, Version
from hexdesk.phones import LOOPBACK
from hexdesk.ui.phones import form
from hexdesk.world.things import Visibility
from tests.support import HOME, NE, S, away, hexy, noise, png

MARKUP = "</script><img src=x onerror=alert(1)> & $co"
_QUIET = [
    *("--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"),
    *("--disable-component-update", f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}"),
]


class Player:
    """Holds a phone, while the GM's window goes on running."""

    def __init__(self, browser, qtbot):
        phone = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
        self.context = browser.new_context(**phone, device_scale_factor=2, reduced_motion="reduce")
        self.page, self.qtbot = self.context.new_page(), qtbot
        self.faults, self.fetched, self.frames = [], [], []
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("dialog", lambda dialog: self.faults.append(dialog))
        self.page.on("console", lambda message: self.faults.append(message.text))
        self.page.on("request", lambda request: self.fetched.append(request.url))
        self.page.on(
            "websocket", lambda at: at.on("framereceived", lambda f: self.frames.append(f))
        )
        self.devtools = self.context.new_cdp_session(self.page)

    def ask(self, expression):
        return self.page.evaluate(expression)

    def sees(self, expression):
        self.qtbot.waitUntil(lambda: bool(self.ask(expression)), timeout=30_000)

    def reads(self, selector, words):
        self.sees(f"document.querySelector('{selector}').innerText.includes({json.dumps(words)})")

    def has_tiles(self):
        self.sees(
            "page.view.map && !page.view.glide && !page.view.frame && !page.source.pause"
            " && [...page.view.tiles.wanted].every(name => page.view.tiles.held.get(name)?.ready)"
        )

    def touch(self, *frames):
        """Each frame has the points of all fingers."""
        kinds = ["touchStart", *["touchMove"] * (len(frames) - 1), "touchEnd"]
        for kind, fingers in zip(kinds, [*frames, []], strict=True):
            if kind == "touchEnd" and len(frames) > 1:
                time.sleep(0.1)  # or it would be a flick
            points = [{"x": x, "y": y, "id": at} for at, (x, y) in enumerate(fingers)]
            self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def tap(self, point):
        self.has_tiles()
        self.touch([self.ask(f"page.view.toScreen({list(point)})")])
        self.sees("!byId('sheet').inert")

    def colour_at(self, point):
        self.has_tiles()
        x, y = self.ask(f"page.view.toScreen({list(point)})")
        return QImage.fromData(self.page.screenshot()).pixelColor(round(2 * x), round(2 * y))

    def news(self, milliseconds=150):
        """What has been sent since the last call, without the answers to its pings."""
        self.qtbot.wait(milliseconds)
        self.ask("0")
        frames, self.frames[:] = [frame for frame in self.frames if frame != "{}"], []
        return frames


@pytest.fixture
def player(qtbot):
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    assert found or sys.platform != "linux", "`packaging/bootstrap.py test` installs Chromium"
    if not (found or os.environ.get("CI")):  # whose Windows and macOS machines have Chrome
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        which = {"executable_path": found} if found else {"channel": "chrome"}
        browser = playwright.chromium.launch(**which, args=_QUIET)
        yield Player(browser, qtbot)
        browser.close()


def test_the_page_as_a_file_and_live(player, launch, qtbot, tmp_path, monkeypatch):
    trip = hexy()
    picture = trip.world.add_picture(png(noise(Random(1), 40, 30)))
    trip.mill = trip.site(MARKUP, away(S), kind="mill", player_text="<b>Flour</b>", picture=picture)
    trip.campaign.edit("show", fog.show_site(trip.campaign, trip.mill, shown=True))
    trip("go NE navigation=6 check=6")
    _read_the_file(player, trip, tmp_path / "map.html")

    monkeypatch.setattr(form, "local_addresses", lambda: {LOOPBACK: "Wi-Fi"})
    gm = launch(trip.campaign)
    _start_sharing(gm, player, qtbot)
    _follow_the_projector(gm, player, trip)
    _point_and_write(gm, player, trip, qtbot)
    assert player.faults == []
    _renew_and_stop(gm, player)


def _read_the_file(player, trip, out):
    KINDS["browser"].write(Request(trip.campaign, out, Options(), Version.PLAYERS))
    page, centre = player.page, trip.world.grid.centre
    page.goto(out.as_uri())
    assert player.colour_at(centre(*HOME)).lightness() > 120
    assert page.inner_text("#caption") == trip.players.caption

    under_finger, zoom = player.ask("page.view.toMap([200, 300])"), player.ask("page.view.zoom")
    player.touch([(200, 300)], [(220, 320)], [(240, 330)])
    player.touch([(210, 330), (270, 330)], [(195, 330), (285, 330)], [(180, 330), (300, 330)])
    assert player.ask("page.view.zoom") == pytest.approx(2 * zoom, rel=0.02)
    assert player.ask("page.view.toMap([240, 330])") == pytest.approx(under_finger, abs=0.05)
    player.has_tiles()
    assert player.ask("page.view.inView()[0]") == 0  # the closest, so it is still sharp

    page.tap("#whole")
    player.tap(centre(*away(S)))
    assert page.text_content("#sheet h1") == MARKUP
    assert page.inner_text("#sheet .text") == "<b>Flour</b>"
    assert "of you" in page.inner_text("#sheet") and not page.query_selector(".actions")
    player.sees("document.querySelector('#sheet .picture').naturalWidth === 40")
    page.tap("#close-sheet")
    page.tap("#show-story")
    assert "north-east" in page.inner_text("#sheet .day")
    assert [url for url in player.fetched if not url.startswith("data:")] == [out.as_uri()]


def _start_sharing(gm, player, qtbot):
    window = gm.window
    assert window.phones.desk is None and "Sharing" not in window.windowTitle()
    dialog = gm.form("phones")
    with socket.create_server((LOOPBACK, 0)) as busy:
        dialog.port.put(busy.getsockname()[1])
        gm.click("Start sharing", dialog)
        qtbot.waitUntil(lambda: "choose another port" in dialog.complaint.text(), timeout=30_000)
    dialog.port.put(0)
    gm.click("Start sharing", dialog)
    desk = window.phones.desk
    qtbot.waitUntil(lambda: bool(desk.relay.link), timeout=30_000)
    assert window.projector.shot.card.picture == desk.relay.code and desk.nobody.isActive()
    gm.click("Close", dialog)
    gm.focus()
    player.page.goto(desk.relay.link)
    player.has_tiles()
    qtbot.waitUntil(lambda: window.windowTitle().endswith("Sharing with 1 phone"))
    assert desk.indicator.isVisible() and not desk.nobody.isActive()
    assert player.page.is_hidden("#card")  # they have no use for the code now


def _follow_the_projector(gm, player, trip):
    campaign, projector, centre = gm.campaign, gm.window.projector, trip.world.grid.centre

    def at_the_party():
        x, y = centre(*trip.journey.believed)
        player.sees(f"Math.hypot(page.view.x - {x}, page.view.y - {y}) < 0.01")
        player.reads("#caption", trip.players.caption)
        player.has_tiles()
        player.news()

    projector.show_card(trip.mill)
    player.reads("#card", "<b>Flour</b>")
    trip("go NE navigation=6 check=6")
    at_the_party()
    assert player.page.is_hidden("#card")
    assert player.ask("page.view.trail.length") == 2 and player.ask("page.view.light.sight.length")
    projector.direct(ambience=False, tracks=False)
    player.sees("!page.view.light && !page.view.trail.length")
    at_the_party()

    _see_the_view(gm, player)
    gm.window.session.add_site(trip.world.sites[trip.mill].but(visibility=Visibility.SECRET))
    assert player.news() == []
    for hold, release in (("freeze", "freeze"), ("hold", "confirm")):
        gm.menu(hold)
        trip("night", "morning weather=6,4", "go NE navigation=6 check=6")
        assert player.news() == []
        gm.menu(release)
        at_the_party()
    gm.menu("hold")

    gm.menu("curtain")
    player.sees("!byId('curtain').hidden && !page.view.tiles.held.size && !page.parts.sites.length")
    player.news()
    campaign.edit("hide", fog.show_site(campaign, trip.mill, shown=False))
    assert player.news() == []
    gm.menu("freeze")
    gm.menu("curtain")
    player.sees("page.view.map")
    player.has_tiles()
    assert not player.ask("page.parts.summary")  # it would be the story from before the curtain
    gm.menu("freeze")
    player.sees("page.parts.summary")
    at_the_party()
    assert player.colour_at(centre(*away(*[NE] * 2))) != QColor(
        player.ask("page.parts.map.colours.fog")
    )

    player.ask("page.source.socket.onmessage = null")  # as in a sleep, it misses a step
    trip("night", "morning weather=6,4", "go N navigation=2 check=6")
    player.news()
    player.ask("document.dispatchEvent(new Event('visibilitychange'))")
    at_the_party()
    assert gm.window.phones.status == "Sharing with 1 phone"


def _see_the_view(gm, player):
    def picture(other_than=""):
        source = "document.querySelector('#landscape:not([hidden]) img')?.src"
        player.sees(f"{source} && {source} !== '{other_than}'")
        return player.ask(source)

    gm.press("Ctrl+2", "G")
    ahead, show = picture(), gm.window.projector.landscape
    gm.menu("curtain")
    player.sees("!byId('curtain').hidden && !document.querySelector('#landscape img')")
    player.news()
    show.drag(90)
    assert player.news() == []
    gm.menu("curtain")
    aside = picture(other_than=ahead)
    show.drag(-90)
    assert picture(other_than=aside) == ahead  # which is named after its bytes
    player.page.tap("#close-landscape")
    show.turn(1)
    player.sees(f"!'{ahead}'.endsWith(page.parts.landscape)")
    assert player.ask("!page.landscape && byId('landscape').hidden")
    gm.press("G")
    player.sees("!page.parts.landscape")
    player.has_tiles()
    player.news()


def _point_and_write(gm, player, trip, qtbot):
    page, offers, projector = player.page, gm.window.phones.desk.offers, gm.window.projector
    theirs, true = trip.journey.believed, trip.journey.hex
    assert theirs != true

    def offer(note=""):
        player.tap(trip.world.grid.centre(*theirs))
        if note:
            page.tap("text=Offer a note")
            page.fill("[placeholder='A note for the map']", note)
        else:
            page.fill("[placeholder='Your name']", "<i>Ada")
        page.tap(".actions .first")
        player.sees("byId('sheet').inert")
        player.reads("#toast", "Sent to the GM")
        player.ask("page.toast('')")

    offer()
    qtbot.waitUntil(offers.isVisible)
    where = f"their {gm.number(theirs)} (truly {gm.number(true)})"
    assert offers.text.text() == f"<i>Ada points at {where}."
    gm.click("Show everyone", offers)
    assert (projector.shot.pointed, projector.pointed) == (theirs, true)
    player.sees("page.view.pointed")

    offer("Good water")
    qtbot.waitUntil(offers.isVisible)
    assert not gm.campaign.knowledge.notes
    player.news(0)
    gm.click("Put it on their map", offers)
    (note,) = gm.campaign.knowledge.notes.values()
    assert (note.text, note.place, note.hex) == ("Good water", theirs, true)
    qtbot.waitUntil(lambda: any(isinstance(at, bytes) for at in player.news(10)), timeout=30_000)
    gm.menu("undo")
    assert not gm.campaign.knowledge.notes

    offer("Boo")
    qtbot.waitUntil(offers.isVisible)
    gm.click("Mute", offers)
    with qtbot.waitSignal(gm.window.phones.desk.relay.offered, timeout=30_000):
        offer("Boo again")
    assert not offers.waiting and offers.isHidden()


def _renew_and_stop(gm, player):
    relay = gm.window.phones.desk.relay
    old, dialog = relay.link, gm.form("phones")
    gm.click("New link", dialog)
    player.reads("#curtain", "no longer works")
    assert player.page.goto(old).status == 404
    player.page.goto(relay.link)
    player.has_tiles()
    gm.click("Stop sharing", dialog)
    player.reads("#curtain", "stopped sharing")
    assert "Sharing" not in gm.window.windowTitle() and gm.window.phones.desk.indicator.isHidden()
    gm.click("Close", dialog)
