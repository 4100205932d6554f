import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from hexdesk.base.errors import FileProblem
from hexdesk.grid.layout import Layout
from hexdesk.pictures import files as picture_files
from hexdesk.pictures.tile_folder import read_tile_folder
from hexdesk.render.graphics.images import decode
from hexdesk.storage.format.packing import campaign_members
from hexdesk.storage.reading import load_campaign
from hexdesk.storage.writing import save_campaign
from hexdesk.ui.map_setup.pin_board import PinBoard
from hexdesk.world.things import Backdrop, HexKey
from tests.ui.hands import LEFT, PLAIN


def picture(path, width=120, height=100, colour="#336699", margin=0):
    image = QImage(width, height, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        painter.fillRect(image.rect().adjusted(margin, margin, -margin, -margin), QColor(colour))
    image.setText("Comment", "the duke did it")
    path.parent.mkdir(parents=True, exist_ok=True)
    assert image.save(str(path))
    return path


def test_growing_and_cropping_keep_numbers_fog_and_projector(start, tmp_path):
    gm = start("0204")
    gm.roll("Space", "6 6")
    gm.press("Ctrl+P")
    gm.focus()
    before, projected = list(campaign_members(gm.campaign)), gm.projected()
    dialog = gm.form("setup")
    for side, hexes in (("Left", "3"), ("Top", "1"), ("Bottom", "2")):
        gm.type(hexes, into=dialog.sides[side])
    gm.choose(dialog.ground, "Sea")
    gm.confirm(dialog)
    assert gm.world.grid.span == "-02.00 to 0607"
    assert [gm.world.terrain_at(gm.hex(at)).name for at in ("0303", "0003")] == ["hill", "Sea"]
    assert gm.projected() == projected
    gm.roll("E", 6)
    assert "following the road" in gm.result()
    gm.press("Ctrl+Z")

    dialog = gm.form("setup")
    gm.type("-5", into=dialog.sides["Right"])
    gm.confirm(dialog)
    assert "party, at 0204, would be off the map" in dialog.complaint.text()
    gm.type("-4", into=dialog.sides["Right"])
    assert "removes 4 sites" in dialog.outcome.text()
    gm.confirm(dialog)
    assert (len(gm.world.sites), gm.shown_hexes()) == (2, 1)
    save_campaign(gm.campaign, tmp_path / "cropped.hexdesk")
    assert load_campaign(tmp_path / "cropped.hexdesk").world.grid == gm.world.grid
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert list(campaign_members(gm.campaign)) == before


def test_numbers_and_scale_change_without_moving_anything(vale):
    hill = vale.hex("0303")
    notes = HexKey(notes="See [[0303|the hill]], [[Cave]] and 0303.")
    vale.campaign.edit("notes", [vale.world.set_key(hill, notes)])
    dialog = vale.form("setup")
    vale.type("25", into=dialog.first_column)
    vale.type("0", into=dialog.first_row)
    vale.choose(dialog.number_style, "C4")
    vale.type("2.5", into=dialog.miles)
    vale.confirm(dialog)
    assert (vale.number(hill), vale.hex("aa2"), vale.hex("2702")) == ("AA2", hill, hill)
    assert vale.world.settings.miles_per_hex == 2.5
    assert vale.world.key[hill].notes == "See [[AA2|the hill]], [[Cave]] and 0303."


def test_an_edited_terrain_is_played_by_its_new_numbers(start):
    gm = start()
    dialog = gm.form("terrains")
    gm.choose(dialog.list, "plain")
    gm.type("Fen", into=dialog.fields["name"])
    gm.type("1.5", into=dialog.fields["cost"])
    assert "Delete" not in [button.text() for button in gm.buttons(dialog)]
    gm.click("Copy", dialog)
    gm.choose(dialog.list, "Reef")
    gm.click("Delete", dialog)
    gm.confirm(dialog)
    names = [terrain.name for terrain in gm.world.terrains.values()]
    assert ("Fen 2" in names, "Reef" in names) == (True, False)
    gm.roll("E", "6 6", 6)
    assert "0204 (fen) in 6 hours" in gm.result()


def test_a_folder_of_tiles_becomes_terrains(qapp, tmp_path):
    picture(tmp_path / "Dead Forest" / "dead_01.png", margin=10)
    picture(tmp_path / "Dead Forest" / "dead_02.png", margin=20)
    picture(tmp_path / "mountains 1.png", colour="#aa5500")
    (tmp_path / "mountains 2.png").write_text("not a picture")
    tiles = read_tile_folder(tmp_path, Layout())
    (forest, variants), (mountains, (photo,)) = tiles.terrains
    assert (forest.name, forest.wooded) == ("Dead Forest", True)
    assert (mountains.name, mountains.height, mountains.colour) == ("mountains", 300, "#aa5500")
    assert [decode(data).size().toTuple() for data in variants] == [(100, 80)] * 2
    photo = decode(photo)
    assert (photo.pixelColor(0, 0).alpha(), photo.pixelColor(50, 50).alpha()) == (0, 255)
    assert [note.partition(":")[0] for note in tiles.skipped] == ["mountains 2.png"]


def test_own_pictures_are_saved_only_while_in_use(vale, tmp_path):
    dialog = vale.form("terrains")
    vale.expect(picture(tmp_path / "tile.png"))
    vale.click("Add…", dialog)
    vale.confirm(dialog)
    save_campaign(vale.campaign, tmp_path / "art.hexdesk")
    (data,) = load_campaign(tmp_path / "art.hexdesk").world.pictures.values()
    assert decode(data).pixelColor(50, 50).name() == "#336699"
    assert b"duke" not in data
    vale.press("Ctrl+Z")
    assert not [name for name, _ in campaign_members(vale.campaign) if name.startswith("pictures")]


def test_a_bad_picture_is_refused_by_cause(qapp, tmp_path, monkeypatch):
    whole = picture(tmp_path / "whole.png")
    (tmp_path / "words.png").write_text("words")
    for name, cause in (("gone.png", "No such file"), ("words.png", "not a picture")):
        with pytest.raises(FileProblem, match=cause):
            picture_files.read_picture(tmp_path / name)
    monkeypatch.setattr(picture_files, "MAX_PICTURE_PIXELS", 11_999)
    with pytest.raises(FileProblem, match="120 × 100 pixels; the limit"):
        picture_files.read_picture(whole)


@pytest.mark.parametrize("hexes", ["Flat", "Pointy"])
def test_two_clicks_line_a_grid_up_with_a_picture(vale, tmp_path, hexes):
    grid = vale.world.grid.but(columns=10, rows=8, orientation=hexes.lower())
    box = grid.box()
    vale.expect(picture(tmp_path / "scan.png", 900, 640))
    vale.menu("from_picture")
    dialog = QApplication.activeModalWidget()
    vale.choose(dialog.shape.orientation, hexes)
    for number in ("0202", "0907"):
        x, y = grid.centre(*grid.parse(number))
        across = (x - box.left) / (box.right - box.left)
        down = (y - box.top) / (box.bottom - box.top)
        at = QPointF(*dialog.board.camera.to_screen(900 * across, 640 * down)).toPoint()
        QTest.mouseClick(dialog.board, LEFT, pos=at)
    vale.type("0907", into=dialog.numbers[0])
    vale.type("0202", into=dialog.numbers[1])
    assert "do not lie that way" in dialog.guide.text()
    vale.type("0202", into=dialog.numbers[0])
    vale.type("0907", into=dialog.numbers[1])
    vale.confirm(dialog)
    assert vale.world.settings.backdrop.players_picture is None
    assert vale.world.grid == grid
    assert vale.world.settings.backdrop.box == pytest.approx(box, abs=0.05)
    assert vale.window.isWindowModified()


def test_a_cancelled_choice_keeps_the_players_own_picture(vale, tmp_path, monkeypatch):
    world = vale.world
    mine, theirs = (
        world.add_picture(picture_files.read_picture(picture(tmp_path / f"{at}.png", colour=at)))
        for at in ("red", "blue")
    )
    backdrop = Backdrop(picture=mine, players_picture=theirs, box=world.grid.box())
    vale.campaign.edit("picture", [world.set_settings(world.settings.but(backdrop=backdrop))])
    dialog = vale.form("backdrop")
    monkeypatch.setattr(QFileDialog, "exec", lambda _: 0)
    vale.click("A separate", dialog)
    vale.confirm(dialog)
    assert world.settings.backdrop.players_picture == theirs


def test_players_get_the_gms_picture_only_when_asked_and_only_that_one(vale, tmp_path):
    world = vale.world
    mine = world.add_picture(
        picture_files.read_picture(picture(tmp_path / "red.png", colour="red"))
    )
    backdrop = Backdrop(picture=mine, box=world.grid.box())
    vale.campaign.edit("picture", [world.set_settings(world.settings.but(backdrop=backdrop))])
    dialog = vale.form("backdrop")
    assert dialog.none.isChecked()
    vale.click("This picture", dialog)
    assert "secrets too" in dialog.exposure.text()
    vale.confirm(dialog)
    assert world.settings.backdrop.players_picture == mine
    dialog = vale.form("backdrop")
    assert dialog.same.isChecked()
    vale.expect(picture(tmp_path / "blue.png", colour="blue"))
    vale.click("Another picture", dialog)
    vale.confirm(dialog)
    assert world.settings.backdrop.picture != mine
    assert world.settings.backdrop.players_picture is None


def test_two_terrains_cannot_be_given_one_name(vale):
    dialog = vale.form("terrains")
    vale.type("HILL", into=dialog.fields["name"])
    vale.confirm(dialog)
    assert "Two terrains are called HILL" in dialog.complaint.text()
    assert not vale.campaign.modified


def test_the_pin_board_is_moved_like_the_map(qtbot):
    board = PinBoard(QImage(900, 640, QImage.Format.Format_RGB32))
    qtbot.addWidget(board)
    board.show()
    before = board.camera
    QTest.mousePress(board, LEFT, pos=QPoint(100, 100))
    QTest.mouseMove(board, QPoint(160, 100))
    QTest.mouseRelease(board, LEFT, pos=QPoint(160, 100))
    assert not board.pins and board.camera == before.panned(60, 0)
    at, by, scrolling = QPointF(100, 100), QPoint(0, 30), Qt.ScrollPhase.ScrollUpdate
    QApplication.sendEvent(board, QWheelEvent(at, at, by, by, LEFT, PLAIN, scrolling, False))
    assert board.camera == before.panned(60, 0).panned(0, 30)
