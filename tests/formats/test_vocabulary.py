import pytest

from hexdesk.formats.conversion.vocabulary import vocabulary
from hexdesk.world.catalogue import site_kinds, stock_terrains


def test_it_names_only_things_that_exist():
    words = vocabulary()
    looks = {look for _, look in words.looks} | {*words.colours, *words.grounds.values()}
    assert looks == set(stock_terrains())
    assert {*words.sites, *words.symbols, *words.grounds} == set(site_kinds())
    assert {trait for needed, _ in words.looks for trait in needed.split()} == set(words.traits)


def test_stock_names_lead_back_to_themselves():
    words = vocabulary()
    assert [words.look(t.name) for t in stock_terrains().values()] == list(stock_terrains())
    assert [words.site_kind(kind.title) for kind in site_kinds().values()] == list(site_kinds())


@pytest.mark.parametrize(
    ("name", "look"),
    [
        ("Classic/Hills Forest Evergreen", "conifer-hills"),
        ("Flat Forest Wetlands", "swamp"),
        ("Water Kelp Heavy", "reef"),
        ("SnowMountain", "peaks"),
        ("tileGrass_tile", "grassland"),
        ("volcanoes", "volcano"),
        ("deep-water", "ocean"),
        ("森林", "forest"),
        ("tileMagic_tile", "fungal-forest"),
        ("Gloom", None),
    ],
)
def test_looks(name, look):
    assert vocabulary().look(name) == look


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("The Dragon's Tower", "tower"),
        ("Mill by the ruins", "mill"),
        ("Mouth of the Caves", "cave"),
        ("capital_village", "village"),
        ("Settlement Capital", "city"),
        ("Aircraft Carrier", "wreck"),
        ("Brick bridge", "bridge"),
        ("Innsmouth", None),
    ],
)
def test_site_kinds(name, kind):
    assert vocabulary().site_kind(name) == kind
