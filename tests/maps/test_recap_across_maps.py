"""The recap of an evening on several maps, and what players get of maps' names."""

import pytest

from hexdesk.campaign.maps import add_map, join_sites
from hexdesk.export.catalogue import KINDS, Request
from hexdesk.export.job import Options, Version
from hexdesk.export.recap import as_text, recap_of
from hexdesk.world.maps import MapEntry, SiteOnMap
from hexdesk.world.things import Site
from tests.support import HOME, SE, add, away, begin, even_world, hexy, refine

pytestmark = pytest.mark.usefixtures("qapp")
GO = "go SE navigation=6 check=6"


def evening(detail="Near", below="Below", spare_maps=0):
    """They walk into a detail map, and down a stair to another land."""
    trip = hexy()
    campaign, stair = trip.campaign, trip.site("Stair", away(SE))
    for number in range(spare_maps):
        campaign.edit("add", add_map(campaign, even_world(size=2), MapEntry(name=f"M{number}")))
        refine(campaign, away(SE, SE), name=f"D{number}")
    refine(campaign, HOME, away(SE), scale=2, name=detail)
    under = even_world("swamp", size=20)
    add(under.sites, Site(name="Landing", hex=HOME))
    add(under.sites, Site(name="Eel trap", hex=away(SE)))
    campaign.edit("add", add_map(campaign, under, MapEntry(name=below)))
    ends = SiteOnMap(map=1, site=stair), SiteOnMap(map=under.id, site=min(under.sites))
    campaign.edit("join", join_sites(campaign, *ends))
    begin(campaign)
    trip(f"enter {detail}", GO, GO, f"enter {below}", "night check=6", "morning weather=6,4", GO)
    return campaign


def test_it_tells_the_whole_evening_whichever_map_is_in_view():
    campaign = evening()
    recap = recap_of(campaign)
    assert [text for _, text in recap.stages] == [
        "Two hexes south-east, through scrub and plains, to Stair; then on to Landing.",
        "One hex south-east, through swamp, to Eel trap.",
    ]
    finds = {find.number: find.title for find in recap.lists["What you found"]}
    assert finds == {1: "Landing", 2: "Eel trap", 3: "Stair"}
    assert "found 3 places" in recap.summary
    assert [[find.number for find in other.finds] for other in recap.others] == [[3], [3]]
    campaign.focus(1)
    assert as_text(recap_of(campaign)) == as_text(recap)

    begin(campaign)
    assert recap_of(campaign).others == ()


def test_players_get_nothing_of_names_or_of_maps_that_they_have_not_been_on(tmp_path):
    twins = evening(), evening("Ambush", "Hell", spare_maps=2)
    exports = {"recap": ".html", "picture": ".png", "svg": ".svg", "key": ".md"}
    exports |= {"campaign": ".hexdesk", "gazetteer": ".pdf"}
    for kind, suffix in exports.items():
        for names in (("Near", "Ambush"), ("Main map", "Main map"))[: 1 if kind == "recap" else 2]:
            written = []
            for campaign, name in zip(twins, names, strict=True):
                campaign.focus(campaign.map_named(name))
                out = tmp_path / f"out{suffix}"
                KINDS[kind].write(Request(campaign, out, Options(), Version.PLAYERS))
                written.append(out.read_bytes())
            assert written[0] == written[1], (kind, names)
