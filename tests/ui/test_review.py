from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.formats.writers import hxm_text
from tests.ui.conftest import DATA
from tests.ui.hands import LEFT


def cell(gm, terrain, heading):
    rows = gm.window.intake.review.rows
    names = [rows.index(at, 0).data() for at in range(rows.rowCount())]
    return rows.index(names.index(terrain), [at.title for at in rows.headings].index(heading))


def click(gm, index):
    table = gm.window.intake.review.table
    table.scrollTo(index)
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(index).center())
    gm.settle()
    return table.indexWidget(index)


def test_an_import_offers_its_terrains_in_a_table_whose_changes_are_undone(launch):
    gm = launch(DATA / "vale.txt")
    assert "6 × 5 hexes" in gm.window.banner.message.text()
    gm.click("Review terrains")
    assert not QApplication.activeModalWidget()
    place = gm.hex("0101")
    before = gm.world.terrain_at(place)

    gm.choose(click(gm, cell(gm, before.name, "Treat it as")), "Snowy peaks")
    after = gm.world.terrain_at(place)
    assert (after.name, after.look, after.difficult) == (before.name, "peaks", True)
    assert cell(gm, before.name, "Height").data() == f"{after.height:,} ft"

    gm.type("1250", click(gm, cell(gm, before.name, "Height")))
    gm.press("Return")
    assert gm.world.elevation_at(place) == 1250

    gm.window.map.setFocus()
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert gm.world.terrain_at(place) == before
    assert not gm.campaign.history.done


def test_looking_at_a_value_changes_nothing(vale):
    vale.menu("review")
    name = vale.world.terrain_at(vale.hex("0101")).name
    for heading in ("Treat it as", "Height", "Travel cost", "Terrain"):
        click(vale, cell(vale, name, heading))
    assert not vale.campaign.history.done


def test_one_click_makes_hexographers_features_ordinary_and_keeps_the_gms_edits(launch, tmp_path):
    castle = "Hills\televation:2\thasfeatures:1\nfeature\t1\t2\ttype:Castle"
    (tmp_path / "a.hxm").write_text(hxm_text(3, 2, {(0, 0): castle}))
    gm = launch(tmp_path / "a.hxm")
    bar = gm.window.intake.review.presumed
    assert (gm.world.sites[1].visibility, "1 site" in bar.message.text()) == ("secret", True)
    gm.type("250", click(gm, cell(gm, "Hills", "Height")))
    gm.click("Make them ordinary")
    assert (gm.world.sites[1].visibility, bar.isVisible()) == ("ordinary", False)
    assert gm.world.elevation_at(gm.hex("0000")) == 250
    gm.menu("undo")
    assert (gm.world.sites[1].visibility, bar.isVisible()) == ("secret", True)
