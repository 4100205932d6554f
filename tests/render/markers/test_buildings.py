import numpy as np
import pytest

from hexdesk.campaign.campaign import Campaign
from hexdesk.campaign.fog import reveal_hexes, show_site
from hexdesk.export.catalogue import scene_of
from hexdesk.export.job import Version
from hexdesk.grid.grid import Grid
from hexdesk.grid.hexes import Hex
from hexdesk.render.annotations.layer import AnnotationLayer
from hexdesk.render.geometry.window import Window
from hexdesk.render.graphics.canvas import as_pixels
from hexdesk.render.graphics.colours import packed
from hexdesk.render.markers.buildings import building_of, building_sprite
from hexdesk.render.reader.scene_reader import SceneReader
from hexdesk.render.scene import Scene
from hexdesk.render.style.loading import ATLAS, map_style
from hexdesk.world.catalogue import site_kinds
from hexdesk.world.things import Site
from hexdesk.world.world import World
from tests.support import add

BUILT = [key for key, kind in site_kinds().items() if kind.group in ("Settlements", "Strongholds")]


def _placed(kind, **settings):
    world = World.new(Grid(columns=5, rows=5), "plains")
    world.settings = world.settings.but(**settings)
    add(world.sites, Site(hex=Hex(3, 2), kind=kind, name="Oakford"))
    name, marker = sorted(
        AnnotationLayer(SceneReader(Scene(world))).placed(Window(0, 0, 500, 500, 40)),
        key=lambda pair: pair[0].style is None,
    )
    return marker, name


@pytest.mark.parametrize("kind", [*BUILT, "ruin", "ruined-castle"])
def test_a_building_is_whole_and_its_name_keeps_clear(kind):
    (marker, at), (name, name_at) = _placed(kind)
    pixels = as_pixels(building_sprite(marker.building, 40).image)
    assert pixels.any()
    assert not (pixels[[0, -1]].any() or pixels[:, [0, -1]].any())
    assert (name_at - at).imag >= marker.half.imag + name.half.imag


@pytest.mark.parametrize(
    "kinds", [("hamlet", "village", "town", "city"), ("tower", "keep", "castle")]
)
def test_buildings_grow_with_their_kind(kinds):
    widths = [_placed(kind)[0][0].half.real for kind in kinds]
    assert np.all(np.diff(widths) > 0)


def test_badges_remain_a_choice():
    (marker, _), _ = _placed("town", badges=True)
    assert marker.building is None


def test_secrecy_shows_by_colour_or_by_a_badge():
    for secret in (False, True):
        pixels = as_pixels(building_sprite(building_of("keep", secret, ATLAS), 20).image)
        assert (np.mean(pixels == packed(ATLAS.secrets.ink)) > 0.05) == secret
    assert building_of("keep", True, map_style("ink")) is None


@pytest.mark.parametrize("version", [Version.PLAYERS, Version.PUBLIC])
@pytest.mark.parametrize("badges", [False, True])
def test_players_get_badges_or_buildings_as_the_gm_does(version, badges):
    campaign = Campaign(world := World.new(Grid(columns=5, rows=5), "plains"))
    site = add(world.sites, Site(hex=Hex(3, 2), kind="town"))
    campaign.edit("reveal", [*reveal_hexes(campaign, np.arange(25))])
    campaign.edit("show", show_site(campaign, site, shown=True))
    campaign.edit("badges", [world.set_settings(world.settings.but(badges=badges))])
    layer = AnnotationLayer(SceneReader(scene_of(campaign, version)))
    markers = [at for at, _ in layer.placed(Window(0, 0, 500, 500, 40)) if at.style is None]
    assert [marker.building is None for marker in markers] == [badges]
