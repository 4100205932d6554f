"""What holds for every kind of export."""

from random import Random

import pytest

from hexdesk.base.errors import FileProblem
from hexdesk.campaign import fog
from hexdesk.campaign.campaign import Campaign, start_step
from hexdesk.export.catalogue import KINDS, Request, suggested_name
from hexdesk.export.job import Options, Version
from hexdesk.grid.grid import Grid
from hexdesk.world.things import Backdrop, Label, Site
from hexdesk.world.world import World
from tests.support import add, cells, noise, png, twin_campaigns
from tests.vistas import twin_hilltops

pytestmark = pytest.mark.usefixtures("qapp")
WISHES = {
    "hex_size": 30,
    "title": "Known lands",
    "legend": True,
    "scale": True,
    "compass": True,
    "poster_hex_mm": 12,
}
FORMATS = [
    (key, suffix)
    for key, kind in KINDS.items()
    for suffix in {n: s for s, n in kind.formats.items()}.values()
]
every_format = pytest.mark.parametrize(("key", "suffix"), FORMATS)


def write(out, campaign, key, *, players=False):
    kind = KINDS[key]
    options = Options(**{name: WISHES[name] for name in kind.options if name in WISHES})
    options = options.but(width=320) if key == "view" else options
    return kind.write(Request(campaign, out, options, Version.PLAYERS if players else Version.GM))


def forest(key, side=1):
    campaign = Campaign(World.new(Grid(columns=side, rows=side), "forest"))
    if key == "view":  # it needs a party to look
        campaign.step(start_step("hexy", campaign.world.grid.hex(1, 1), 1))
    return campaign


@every_format
@pytest.mark.parametrize("seed", [62, 69])  # the odd one has a picture under its map
def test_twins_give_the_same_players_version(tmp_path, seed, key, suffix):
    exports = []
    # The usual twins truly stand in different surroundings, which the view is meant to show.
    twins = twin_hilltops(seed) if key == "view" else twin_campaigns(seed)
    for name, twin in zip(("The lich wakes", "Traitor"), twins, strict=True):
        (folder := tmp_path / name).mkdir()
        out = folder / suggested_name(key, suffix, name, Version.PLAYERS)
        remarks = write(out, twin, key, players=True)
        exports.append((remarks, {file.name: file.read_bytes() for file in folder.iterdir()}))
    assert exports[0] == exports[1]
    assert exports[0][1][out.name]
    assert b"CreationDate" not in exports[0][1][out.name]


@every_format
def test_the_name_that_a_players_file_is_given_is_nowhere_else(tmp_path, key, suffix):
    """So the GM can rename it before sending it."""
    exports = []
    for name in ("The lich wakes", "Traitor"):
        (folder := tmp_path / name).mkdir()
        write(out := folder / f"{name}{suffix}", forest(key), key, players=True)
        out.rename(folder / "renamed")
        exports.append({file.name: file.read_bytes() for file in folder.iterdir()})
    assert exports[0] == exports[1]


@every_format
def test_a_party_that_knows_nothing_gets_nothing(tmp_path, key, suffix):
    empty, stocked = forest(key), forest(key)
    add(stocked.world.sites, Site(hex=stocked.world.grid.hex(1, 1), name="Lair"))
    files = []
    for campaign in (empty, stocked):
        write(out := tmp_path / f"map{suffix}", campaign, key, players=True)
        files.append(out.read_bytes())
    assert files[0] == files[1]


@every_format
@pytest.mark.qt_log_ignore(".*OpenType support missing", extend=True)
def test_any_text_can_be_written(tmp_path, key, suffix):
    """Few machines have fonts for the Devanagari, Khmer and N'Ko here.

    Their width depends on those fonts, and a name with no room is left out, so the map is roomy.
    """
    campaign, words = forest(key, 9), "हिमालय ភ្នំ ߒߞߏ 龍 <b>&\x00\x1b\u202e=1+1"
    world, place = campaign.world, campaign.world.grid.hex(5, 5)
    site = add(world.sites, Site(hex=place, kind="city", name=words, notes=words))
    add(world.labels, Label(hex=place, text=words, curve=40))
    campaign.edit("reveal", fog.reveal_hexes(campaign, cells(world, place)))
    campaign.edit("show", fog.show_site(campaign, site, shown=True))
    write(out := tmp_path / f"map{suffix}", campaign, key)
    data = out.read_bytes()
    assert data
    if suffix in (".svg", ".html", ".txt", ".tmx"):
        assert "龍".encode() in data
        assert not {0, 27} & set(data)


@every_format
def test_a_place_that_cannot_be_written_is_named(tmp_path, key, suffix):
    (folder := tmp_path / f"folder{suffix}").mkdir()
    for out in (folder, tmp_path / "gone" / f"map{suffix}"):
        with pytest.raises(FileProblem) as problem:
            write(out, forest(key), key)
        assert str(problem.value).startswith(f"{out}: ")
    assert list(tmp_path.rglob("*")) == [folder]


@every_format
def test_the_gms_picture_under_the_map_changes_nothing_for_the_players(tmp_path, key, suffix):
    bare, pictured = forest(key), forest(key)
    world, files = pictured.world, []
    picture = world.add_picture(png(noise(Random(1), 9, 9)))
    world.settings = world.settings.but(backdrop=Backdrop(picture=picture, box=world.grid.box()))
    for campaign in (bare, pictured):
        campaign.edit("reveal", fog.reveal_hexes(campaign, cells(world, world.grid.hex(1, 1))))
        remarks = write(out := tmp_path / f"map{suffix}", campaign, key, players=True)
        files.append((remarks, out.read_bytes()))
    assert files[0] == files[1]
