"""The main job from end to end, with real clicks and keys."""

from pathlib import Path

import pytest

from hexdesk.storage.format.packing import campaign_members

DATA = Path(__file__).parents[1] / "data"


@pytest.mark.parametrize("source", ["alpine", "vale"])
def test_paint_travel_project_save_and_go_on(source, launch, request, tmp_path):
    if source == "alpine":
        file, flat = (
            request.getfixturevalue("samples") / "textmapper/alpine-generated.txt",
            "bushes",
        )
    else:
        file, flat = DATA / "vale.txt", "plain"
    gm = launch(file)
    assert not gm.window.isWindowModified()

    gm.press("T")
    gm.choose(gm.window.toolbox.palette, flat)
    gm.drag("0205", "0202")
    assert {gm.world.terrain_at(gm.hex(f"020{row}")).name for row in range(2, 6)} == {flat}
    gm.press("H")
    gm.click_hex("0203")
    gm.click_hex("0203")
    assert gm.world.elevation_at(gm.hex("0203")) == 100
    gm.press("S")
    gm.click_hex("0204", sextant=6)
    gm.type("Wayside shrine")
    gm.press("Return")
    assert [(at.name, at.sextant) for at in gm.world.sites.at(gm.hex("0204")).values()] == [
        ("Wayside shrine", 6)
    ]

    gm.press("Ctrl+2", "Ctrl+D")
    gm.click_hex("0205")
    gm.click("Hexy")
    gm.click("Place the party at 0205")
    gm.click("Player window")
    assert gm.shown_hexes() == 1
    gm.roll("Space", "6 4")
    assert "Hazy sun" in gm.result()

    # The new hill is a landmark dead ahead, so only the encounter check is asked for.
    gm.roll("W", 5)
    assert gm.number(gm.journey.hex) == "0204"
    assert "No navigation roll" in gm.result()
    assert "Wayside shrine" not in gm.shown_sites()
    in_the_valley, before = gm.shown_hexes(), gm.projected()

    gm.roll("W", 5)
    assert "Wayside shrine" in gm.shown_sites()
    on_the_hill, after = gm.shown_hexes(), gm.projected()
    assert on_the_hill > in_the_valley + 5

    gm.press("Ctrl+Z")
    assert (gm.number(gm.journey.hex), gm.journey.time) == ("0204", 4)
    assert gm.projected() == before
    gm.press("Ctrl+Shift+Z")
    assert gm.projected() == after

    saved = tmp_path / "evening.hexdesk"
    gm.expect("Save", saved)
    gm.press("Ctrl+Q")
    assert not gm.window.isVisible()
    assert not gm.window.players.isVisible()
    state = list(campaign_members(gm.campaign))

    gm = launch()  # with no file named, the last campaign comes back
    assert gm.window.session.path == saved
    assert list(campaign_members(gm.campaign)) == state
    gm.click("Player window")
    assert gm.projected() == after
    gm.roll("W", 6, 1)
    assert (gm.number(gm.journey.hex), gm.journey.time) == ("0202", 12)
    assert "Encounter" in gm.result()
    gm.roll("Space", 4)
    assert "They make camp at 0202" in gm.result()
    gm.roll("Space", "5 5")
    assert (gm.journey.day, gm.journey.time) == (2, 0)
