"""Two plans that agree only in their opened part give players the same pixels and bytes."""

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from hexdesk.base.errors import Refusal
from hexdesk.campaign.plans import close_part, open_part, set_picture
from hexdesk.export.catalogue import KINDS, Request
from hexdesk.export.job import Options, Version
from hexdesk.grid.grid import Box
from hexdesk.render.geometry.camera import Camera
from hexdesk.render.graphics.canvas import as_pixels
from hexdesk.render.players import view_with_backdrop
from hexdesk.storage.reading import load_campaign
from hexdesk.ui.projector.stage import Shot, Stage
from hexdesk.world.outlines import Outline
from hexdesk.world.things import Label
from tests.plans import CRYPT, HALL, add_pin, add_room, at, attach, noise, png, rectangle
from tests.support import Trip

pytestmark = pytest.mark.usefixtures("qapp")
EXPORTS = [
    *(("picture", ".png"), ("picture", ".jpg"), ("tabletop", ".png"), ("svg", ".svg")),
    *(("page", ".pdf"), ("gazetteer", ".pdf"), ("recap", ".html"), ("recap", ".pdf")),
    *(("key", ".csv"), ("campaign", ".hexdesk"), ("browser", ".html")),
]
OPENED = rectangle(*HALL) | Outline.along([at(280, 200), at(340, 290)], 2.3)


def wholly_opened(shape):
    """Worked out by other means than the product's: pixels with no corner 0.1 outside."""
    import shapely

    y, x = np.mgrid[: shape[0] + 1, : shape[1] + 1]
    inside = shapely.intersects_xy(OPENED.geometry.buffer(0.1), x, y)
    return inside[1:, 1:] & inside[:-1, :-1] & inside[1:, :-1] & inside[:-1, 1:]


def explored(pixels, secrets):
    trip = Trip("hexy")
    campaign = trip.campaign
    plan = attach(campaign, trip.site("The Barrow"), pixels, f"Barrow {secrets}")
    add_room(campaign, rectangle(*HALL))
    for count in range(secrets):
        add_room(campaign, rectangle(*CRYPT))
        add_pin(campaign, 450 + 40 * count, 150, name="Vault", player_name="A vault")
        add_pin(campaign, 200, 100 + 30 * count, name="Pit trap", notes="Deep.")
        label = Label(text="Beyond", hex=plan.grid.hex_at(*at(500, 40)), size=6)
        campaign.edit("label", [plan.labels.add_many([label])])
    add_pin(campaign, 120, 190, name=f"Idol {secrets}", player_name="An altar")
    campaign.focus(1)
    trip(f"enter Barrow {secrets}", "put 150,120")
    campaign.edit("open", open_part(campaign, OPENED))
    return campaign


@pytest.fixture(scope="module")
def twins(qapp):
    one, other = noise(1), noise(2, 1111, 777)
    np.copyto(other[:360, :600], one, where=wholly_opened(one.shape))
    return explored(one, 0), explored(other, 2)


def projected(campaign, size=(640, 360), **shot):
    stage, image = Stage(view_with_backdrop(campaign)), QImage(*size, QImage.Format.Format_RGB32)
    stage.direct(Shot(**shot))
    with QPainter(image) as painter:
        assert stage.paint(painter, Camera(0, 0, 1, *size))
    return image


def exported(campaign, kind, out, version=Version.PLAYERS):
    KINDS[kind].write(Request(campaign, out, Options(), version))
    return out.read_bytes()


@pytest.mark.parametrize("rows", [3, 9, 25, 60])
def test_the_projector_is_the_same_at_every_zoom(twins, rows):
    one, other = (projected(campaign, rows=rows) for campaign in twins)
    assert one == other
    assert len(np.unique(as_pixels(one))) > 500


@pytest.mark.parametrize(("kind", "suffix"), EXPORTS)
def test_exports_are_the_same(twins, tmp_path, kind, suffix):
    one, other = (
        exported(campaign, kind, tmp_path / f"{name}{suffix}")
        for campaign, name in zip(twins, "ab", strict=True)
    )
    assert one == other


def test_one_opened_pixel_shows(twins):
    pixels = noise(1)
    pixels[60, 70] ^= 0x808080
    assert projected(explored(pixels, 0)) != projected(twins[0])


def test_a_handout_is_a_plan_of_the_opened_pixels_alone(twins, tmp_path):
    exported(twins[1], "campaign", tmp_path / "theirs.hexdesk")
    plan = load_campaign(tmp_path / "theirs.hexdesk").world
    image = QImage.fromData(plan.pictures[plan.settings.backdrop.picture])
    pixels, true = as_pixels(image), noise(1)
    assert set(pixels[pixels != 0].tolist()) <= set(true[wholly_opened(true.shape)].tolist())
    assert np.count_nonzero(pixels) > 0.97 * OPENED.geometry.area
    assert [site.name for site in plan.sites.values()] == ["An altar"]
    assert max(plan.settings.backdrop.box[:2]) < 4  # the hall is 5 units from the picture's edge


def test_with_a_picture_of_their_own_they_get_nothing_of_the_gms():
    pictures = []
    for seed in (1, 2):
        campaign = explored(noise(seed), 0)
        theirs = png(noise(3, 300, 180))
        campaign.edit("theirs", [set_picture(campaign.world, theirs, (300, 180), for_players=True)])
        pictures.append(projected(campaign))
    assert pictures[0] == pictures[1]
    assert len(np.unique(as_pixels(pictures[0]))) > 500


def test_the_gm_gets_the_whole_picture(twins, tmp_path):
    image = QImage.fromData(exported(twins[1], "picture", tmp_path / "a.png", Version.GM))
    assert (image.width(), image.height()) == (1111, 777)
    assert (as_pixels(image)[400:700, 600:1000] == noise(2, 1111, 777)[400:700, 600:1000]).all()
    with pytest.raises(Refusal, match="no tiles"):
        exported(twins[1], "tiled", tmp_path / "a.tmx", Version.GM)


def test_the_public_version_lacks_the_rooms_with_a_secret_pin(tmp_path):
    files = []
    for seed in (2, 3):
        pixels = noise(1)
        pixels[100:200, 300:530] = noise(seed, 230, 100)
        campaign = explored(pixels, 1)
        add_pin(campaign, 400, 180, name=f"Hoard {seed}", visibility="secret")
        files.append(exported(campaign, "picture", tmp_path / f"{seed}.png", Version.PUBLIC))
    assert files[0] == files[1] != exported(campaign, "picture", tmp_path / "theirs.png")


def test_hurried_frames_come_to_the_same_picture_and_never_show_what_is_closed_again():
    campaign = explored(noise(5), 0)
    whole = Box(*at(0, 0), *at(600, 360))
    view_with_backdrop(campaign).opened_picture.cut(whole, 12)
    campaign.edit(
        "close", close_part(campaign, rectangle(0, 0, 200, 360) | rectangle(0, 0, 600, 60))
    )
    picture = view_with_backdrop(campaign).opened_picture
    frames = [picture.cut(whole, 12, lambda: False) for _ in range(5)]
    assert (frames[0][2], frames[-1][2]) == (False, True)
    assert all(
        not (as_pixels(image)[:, :2].any() or as_pixels(image)[:2].any()) for image, _, _ in frames
    )
    assert frames[-1] == picture.cut(whole, 12)
